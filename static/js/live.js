// Keeps the page in step with the journal. hx-ws holds the socket and swaps each frame's HTML.
import { end } from "./ended.js";
import { commandId } from "./requests.js";

const BEAT_MS = 10000;
const SEAT_GONE = 4403;

const root = document.getElementById("live");
const banner = document.getElementById("offline");
const unanswered = new Map();
const missed = new Map();
let cursor = Number(root?.dataset.seq);
let greeted = null;
let heard = true;

const socket = () => root._htmx?.ws?.connection?.socket;

function transmit(message) {
  if (socket()?.readyState === WebSocket.OPEN) socket().send(JSON.stringify(message));
}

/** Send a command, again after any reconnection, until it is answered. Rejects with the server's reason. */
export function send(message) {
  const command = { ...message, id: commandId() };
  transmit(command);
  return new Promise((resolve, reject) => unanswered.set(command.id, { command, resolve, reject }));
}

/** Send something that does not matter if it is lost. */
export const notify = transmit;

function greet() {
  if (socket()?.readyState !== WebSocket.OPEN || socket() === greeted) return;
  greeted = socket();
  greeted.addEventListener("close", ({ code, reason }) => code === SEAT_GONE && end(reason));
  heard = true;
  transmit({ type: "hello", cursor });
  for (const { command } of unanswered.values()) transmit(command);
}

function markStale(topics, within = document) {
  for (const element of within.querySelectorAll("[data-live]")) {
    const own = element.dataset.live.split(" ");
    if (topics.some((topic) => topic === "*" || own.includes(topic))) {
      element.dispatchEvent(new Event("rk:stale"));
    }
  }
}

function received(frame) {
  heard = true;
  if (frame.reload) return location.reload();
  cursor = frame.seq ?? cursor;
  root.dataset.seq = cursor;
  if (frame.caught_up) {
    banner.hidden = true;
    root.dataset.connected = "";
  }
  for (const [name, detail] of Object.entries(frame.events ?? {})) {
    document.dispatchEvent(new CustomEvent(`rk:${name}`, { detail }));
  }
  if (frame.topics) {
    markStale(frame.topics);
    for (const topics of missed.values()) topics.push(...frame.topics);
  }
  const waiting = unanswered.get(frame.reply);
  unanswered.delete(frame.reply);
  if (frame.error) waiting?.reject(new Error(frame.error));
  else waiting?.resolve(frame.result);
  document.dispatchEvent(new CustomEvent("rk:frame", { detail: frame }));
}

function lost() {
  banner.hidden = false;
  delete root.dataset.connected;
}

function beat() {
  if (heard) {
    heard = false;
    return transmit({ type: "beat" });
  }
  // A dead link can take minutes to say so. This makes hx-ws open a new one.
  if (socket()?.readyState === WebSocket.OPEN) socket().dispatchEvent(new CloseEvent("close", { code: 1006 }));
}

if (root) {
  root.addEventListener("htmx:ws:after:connection", greet);
  root.addEventListener("htmx:ws:after:message:incoming", async ({ detail }) => received(await detail.message.json()));
  root.addEventListener("htmx:ws:close", ({ detail }) => {
    if (![1000, SEAT_GONE].includes(detail.code)) lost();
  });
  // A fragment that was on its way during a change was not there to be told.
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (ctx.request.method === "GET" && ctx.sourceEvent?.type !== "rk:stale") missed.set(ctx, []);
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (missed.has(ctx) && ctx.target instanceof Element) markStale(missed.get(ctx), ctx.target);
    missed.delete(ctx);
  });
  document.addEventListener("rk:unreachable", lost);
  document.addEventListener("visibilitychange", () => document.hidden || transmit({ type: "beat" }));
  addEventListener("offline", lost);
  addEventListener("online", () => transmit({ type: "beat" }));
  // The browser closed the socket when it put this page away.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  setInterval(beat, BEAT_MS);
  greet();
}
