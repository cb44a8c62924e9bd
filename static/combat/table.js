import "./sheet-assets.js";
import "./states.js";
import { nextTarget } from "./bar.js";
import { show, toggle } from "./tabs.js";
import { cue } from "../js/cue.js";
import { onNextFrame } from "../js/frame.js";
import { toast } from "../js/toast.js";

const REVERSED = { undo: "Undone", redo: "Redone" };
const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio])";

const page = document.getElementById("table");
const tracker = page.querySelector(".tracker");

function showShortcuts() {
  document.getElementById("dialog-body").replaceChildren(document.getElementById("shortcuts").content.cloneNode(true));
  document.getElementById("dialog").showModal();
}

function focusOn(tab, selector) {
  show(tab);
  page.querySelector(selector)?.focus();
}

const KEYS = {
  "?": showShortcuts,
  t: nextTarget,
  s: () => toggle("sheet"),
  l: () => toggle("log"),
  m: () => focusOn("log", '[aria-label="Message"]'),
  v: () => focusOn("map", '#map [tabindex="0"], #map[tabindex="0"]'),
};

document.addEventListener("keydown", (event) => {
  const typing = event.target.matches(TYPED_IN);
  if (typing && event.key === "Escape") event.target.blur();
  const busy = typing || event.defaultPrevented || document.querySelector("dialog[open]");
  if (busy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const key = event.key.toLowerCase();
  const control = [...document.querySelectorAll(`[data-key="${CSS.escape(key)}"]`)].find((one) => one.offsetParent);
  if (!KEYS[key] && !control) return;
  event.preventDefault();
  if (KEYS[key]) KEYS[key]();
  else control.click();
});

page.addEventListener("click", ({ target }) => {
  if (target.closest("[data-shortcuts]")) showShortcuts();
});

const openMenu = async (subject) => (await import("./token-menu.js")).openMenu(subject);
document.addEventListener("rk:token-menu", ({ detail }) => openMenu(detail));
page.addEventListener("contextmenu", (event) => {
  const portrait = event.target.closest(".pick, .figure");
  if (!portrait) return;
  event.preventDefault();
  openMenu({ id: portrait.dataset.target, at: [event.clientX, event.clientY] });
});

// A small portrait has no room for every word.
tracker.addEventListener("pointerover", ({ target }) => {
  const portrait = target.closest(".pick");
  if (portrait) portrait.title = [...portrait.querySelector(".who").children].map((line) => line.textContent).join("\n");
});

// Most mice have no sideways wheel.
tracker.addEventListener("wheel", ({ target, deltaY }) => target.closest("ol")?.scrollBy(deltaY, 0), { passive: true });

document.addEventListener("rk:history", ({ detail }) => {
  for (const [name, step] of Object.entries(detail)) {
    const button = document.getElementById(name);
    button.disabled = !step;
    button.value = step?.seq ?? "";
    button.title = step ? `${button.ariaLabel}: ${step.summary}` : "";
  }
});

// The step that was taken back may have no card in sight.
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  const { id, title } = ctx.sourceElement;
  ctx.report = id in REVERSED && title.replace(/^\w+/, REVERSED[id]);
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.report && ctx.response.status === 204) toast(ctx.report);
});

function focusQuestion() {
  const question = page.querySelector(".question.mine");
  const focused = document.activeElement;
  if (!question || question.contains(focused) || (focused.matches(`${TYPED_IN}, iframe`) && focused.offsetParent)) return;
  (question.querySelector("input") ?? question).focus();
}

/** Sideways, it leaves room for those who come next. */
function showCurrentTurn() {
  const current = tracker.querySelector("[aria-current]");
  if (!current) return;
  current.parentElement.scrollLeft = current.offsetLeft - current.offsetWidth;
  current.scrollIntoView({ block: "nearest", inline: "nearest" });
}

function cueQuestion() {
  focusQuestion();
  cue("question", page.querySelector(".question.mine, .calls .primary") ? "Your answer" : "");
}

const showCurrentTurnSoon = onNextFrame(showCurrentTurn);
const showCurrentFigureSoon = onNextFrame(() => page.querySelector(".no-map .figure[aria-current]")?.scrollIntoView({ block: "nearest" }));

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.id === "prompts") cueQuestion();
  if (target.matches("#tracker, .place[aria-current]")) showCurrentTurnSoon();
  if (target.matches("#figures, .figure[aria-current]")) showCurrentFigureSoon();
});

// On a phone the tracker's room changes with every card and question.
new ResizeObserver(showCurrentTurn).observe(tracker);
// The turn order stops short of the strip's buttons, however many there are.
new ResizeObserver(([{ target }]) => page.style.setProperty("--strip", `${target.offsetWidth}px`)).observe(document.querySelector(".strip-tools"));

// The map keeps clear of the tallest that the bar has been at this width, so that it does not shift at every turn.
let tallest = { width: 0, height: 0 };
new ResizeObserver(([{ target }]) => {
  const [width, height] = [target.offsetWidth, target.offsetHeight - document.getElementById("prompts").offsetHeight];
  if (getComputedStyle(target).position !== "absolute" || (width === tallest.width && height <= tallest.height)) return;
  tallest = { width, height };
  page.style.setProperty("--bar-height", `${height}px`);
  document.dispatchEvent(new Event("rk:covered"));
}).observe(page.querySelector(".action-area"));

// The page has no room for the server's messages, so they pass like any other news.
for (const notice of document.querySelectorAll("#main > .notice")) {
  toast(notice.textContent, notice.classList[1]);
  notice.remove();
}

cueQuestion();
cue("turn", page.querySelector(".my-turn") && !document.querySelector(".gm-tools") ? "Your turn" : "");
