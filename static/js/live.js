// Keeps the page in step with the journal. hx-ws holds the socket and swaps each frame's HTML.
import { end } from "./ended.js";
import { commandId } from "./requests.js";
import { reloadOrOffer } from "./upgraded.js";

const BEAT_MS = 10000;
const SEAT_GONE = 4403;

const root = document.getElementById("live");
const banner = document.getElementById("offline");
const unanswered = new Map();
const missed = new Map();
const failed = new WeakSet();
let cursor = Number(root?.dataset.seq);
let greeted = null;
let heard = true;
let upgraded = false;
let outdatedFromTheStart = false;
let greetings = 0;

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
  greetings += 1;
  greeted.addEventListener("close", ({ code, reason }) => code === SEAT_GONE && end(reason));
  heard = true;
  transmit({ type: "hello", cursor, script: root.dataset.script });
  for (const { command } of unanswered.values()) transmit(command);
}

/** A topic with a value, `name=value`, outdates whatever was drawn with another value. */
function outdates({ seq, topics }, element) {
  if (seq <= Number(element.dataset.seq)) return false;
  if (failed.delete(element)) return true;
  const own = new Map(element.dataset.live.split(" ").map((topic) => topic.split("=")));
  return topics.some((topic) => {
    const [name, value] = topic.split("=");
    return name === "*" || (own.has(name) && (value === undefined || own.get(name) !== value));
  });
}

function markStale(frames, elements) {
  for (const element of elements) {
    // One that says its `seq` is judged when the answer that holds it has come, which may well be new enough.
    const awaited = "seq" in element.dataset && [...missed.keys()].find(({ target }) => target?.contains?.(element));
    if (awaited) frames.forEach((frame) => missed.get(awaited).add(frame));
    else if (frames.some((frame) => outdates(frame, element))) element.dispatchEvent(new Event("rk:stale"));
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
    for (const frames of missed.values()) frames.add(frame);
    markStale([frame], document.querySelectorAll("[data-live]"));
  }
  const waiting = unanswered.get(frame.reply);
  unanswered.delete(frame.reply);
  if (frame.error) waiting?.reject(new Error(frame.error));
  else waiting?.resolve(frame.result);
  document.dispatchEvent(new CustomEvent("rk:frame", { detail: frame }));
  upgraded ||= frame.upgraded;
  // Pages and sockets are then answered by different versions, and reloading would never end.
  outdatedFromTheStart ||= frame.upgraded && greetings === 1;
  followUpgrade();
}

function followUpgrade() {
  if (upgraded) reloadOrOffer(outdatedFromTheStart || unanswered.size > 0);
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
    if (ctx.request.method === "GET") missed.set(ctx, new Set());
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    const frames = [...(missed.get(ctx) ?? [])];
    missed.delete(ctx);
    // It no longer knows what it has missed, so the next change of any kind makes it try again.
    if (ctx.response?.status >= 500 && ctx.sourceEvent?.type === "rk:stale") failed.add(ctx.sourceElement);
    if (!frames.length || !(ctx.target instanceof Element)) return;
    const untold = ctx.sourceEvent?.type === "rk:stale" ? "[data-live][data-seq]" : "[data-live]";
    const itself = ctx.target.matches("[data-live][data-seq]") ? [ctx.target] : [];
    markStale(frames, [...itself, ...ctx.target.querySelectorAll(untold)]);
  });
  document.addEventListener("htmx:finally:request", followUpgrade);
  document.addEventListener("rk:unreachable", lost);
  document.addEventListener("visibilitychange", () => document.hidden || transmit({ type: "beat" }));
  addEventListener("offline", lost);
  addEventListener("online", () => transmit({ type: "beat" }));
  // The browser closed the socket when it put this page away.
  addEventListener("pageshow", (event) => event.persisted && location.reload());
  setInterval(beat, BEAT_MS);
  greet();
}
