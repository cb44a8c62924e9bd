// The action bar is drawn by the server. This keeps it, the tracker and the map pointing at the same targets.
import { onNextFrame } from "../js/frame.js";

const ODDS_DELAY_MS = 80;
const NO_PART_IN_ODDS = ["turn", "suggested", "unfolded", "trigger", "options_for"];

const bar = () => document.getElementById("bar");
const form = () => document.getElementById("act");
const redraw = () => bar().dispatchEvent(new Event("rk:stale"));
const targetFields = () => [...(form()?.querySelectorAll("[name=target]") ?? [])];
const current = (field) => (field.type === "checkbox" ? (field.checked ? "True" : "False") : field.value);

let redrawing = false;
let acting = null;
let putOff = false;
let wantedTarget = null;

// An action's frame comes just before its answer, and one drawing will do for both.
document.addEventListener("htmx:config:request", (event) => {
  if (event.target.id !== "bar") return;
  putOff = Boolean(acting?.sourceElement.isConnected);
  if (putOff) event.preventDefault();
});
document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id === "bar") redrawing = ctx;
  if (ctx.sourceElement.id === "act") acting = ctx;
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (ctx === redrawing) {
    redrawing = false;
    finishChoosing();
    askForOdds();
  }
  if (!ctx.response || ctx.response.status >= 500) oddsAskedWith.delete(ctx.sourceElement);
  if (ctx !== acting) return;
  acting = null;
  if (putOff) redraw();
});

const oddsAskedWith = new WeakMap();
let oddsTimer;

/** Only if they are in sight, and the aim or something that they read has changed. */
export function askForOdds() {
  clearTimeout(oddsTimer);
  oddsTimer = setTimeout(() => {
    const odds = form()?.querySelector(".odds");
    // Until the page has loaded, htmx may not be listening.
    if (document.readyState !== "complete" || redrawing || putOff || !odds?.offsetParent) return;
    const aim = JSON.stringify([...new FormData(form())].filter(([name]) => !NO_PART_IN_ODDS.includes(name)));
    if (oddsAskedWith.get(odds) === aim) return;
    oddsAskedWith.set(odds, aim);
    odds.dispatchEvent(new Event("rk:odds"));
  }, ODDS_DELAY_MS);
}

document.addEventListener("rk:stale", ({ target }) => {
  if (oddsAskedWith.delete(target.closest("#act .odds"))) askForOdds();
}, { capture: true });

// The bar follows only the target that it shows, so the rest of the menu is fetched when it is reached for.
function freshenTargets({ target }) {
  const behind = Number(bar().dataset.seq) < Number(document.getElementById("live").dataset.seq);
  if (behind && !redrawing && target.matches("#act select[name=target]")) redraw();
}
document.addEventListener("pointerover", freshenTargets);
document.addEventListener("focusin", freshenTargets);

// A phone's row of offers scrolls sideways, and what the main button will do must not be out of sight.
let offerInSight;
function showChosenOffer() {
  const chosen = bar().querySelector('[data-offer][aria-pressed="true"]');
  const shown = chosen?.offsetParent && chosen.dataset.offer;
  if (shown && shown !== offerInSight) chosen.scrollIntoView({ block: "nearest", inline: "nearest" });
  offerInSight = shown;
}

const showChosenOfferSoon = onNextFrame(showChosenOffer);

function markTargets() {
  const targets = form() ? new FormData(form()).getAll("target").filter(Boolean) : [];
  for (const element of document.querySelectorAll("[data-target]")) {
    element.toggleAttribute("data-aimed", targets.includes(element.dataset.target));
  }
  return targets;
}

// The turn order tells who is next, so the bar is not fetched again for that.
function isNext(id) {
  const rows = [...document.querySelectorAll("#tracker .place")];
  const own = rows.findIndex((row) => row.dataset.character === id);
  if (own < 0 || rows[own].matches("[data-passed-over]")) return false;
  const ahead = [...rows.slice(own + 1), ...rows.slice(0, own)].reverse();
  return Boolean(ahead.find((row) => row.matches("[aria-current], :not([data-passed-over])"))?.matches("[aria-current]"));
}

function markNext() {
  const cue = bar().querySelector("[data-next]");
  const next = cue && isNext(cue.dataset.next);
  if (!cue || next === cue.matches(".chip")) return;
  cue.className = next ? "chip accent" : "";
  cue.textContent = next ? "You are next" : "Not your turn";
}

function announce() {
  showChosenOfferSoon();
  askForOdds();
  const targets = markTargets();
  const changed = [...(form()?.querySelectorAll(".modifiers [data-default]") ?? [])]
    .filter((field) => current(field) !== field.dataset.default).length;
  const count = form()?.querySelector("[data-count]");
  if (count) Object.assign(count, { hidden: !changed, textContent: `${changed} set` });
  const { shape, size } = form()?.dataset ?? {};
  const area = shape ? { shape, size: Number(size) } : null;
  document.dispatchEvent(new CustomEvent("rk:aim", { detail: { actor: bar().dataset.actor, targets, area } }));
}

/** A target that was picked or attacked lasts into the next turn. One that was only suggested does not. */
function keepTarget() {
  const { suggested } = form().elements;
  if (suggested) suggested.value = "";
}

function aim(ids, add) {
  const fields = targetFields();
  for (const field of fields) {
    if (field.type !== "checkbox") {
      if ([...field.options].some((option) => option.value === ids[0])) field.value = ids[0];
    } else if (ids.includes(field.value)) field.checked = add ? !field.checked : true;
    else if (!add) field.checked = false;
  }
  fields[0]?.dispatchEvent(new Event("change", { bubbles: true }));
}

export function actAs(id) {
  form().elements.actor.value = id;
  redraw();
}

/** Pick an offer and its target at once, which leaves only the roll. */
export function choose(offer, target) {
  form().elements.offer.value = offer;
  wantedTarget = target;
  if (target !== bar().dataset.actor) aim([target]);
  if (!redrawing) redraw();
}

// The offer before may have had no such target to pick.
function finishChoosing() {
  const target = wantedTarget;
  wantedTarget = null;
  if (!target || !form()) return;
  if (target !== bar().dataset.actor && !new FormData(form()).getAll("target").includes(target)) aim([target]);
  form().querySelector(".go")?.focus();
}

export function nextTarget() {
  const [field] = targetFields();
  // The first option only asks for a target.
  if (field?.options) aim([(field.options[field.selectedIndex + 1] ?? field.options[1])?.value]);
  else field?.focus();
}

document.addEventListener("rk:target", ({ detail }) => aim(detail.ids, detail.add));

function setPlace(value, text) {
  const field = form()?.querySelector("[data-place]");
  if (!field) return;
  field.value = value;
  form().querySelector("[data-picked]").textContent = text;
  form().querySelector("[data-error]").textContent = "";
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("rk:place", ({ detail: { at, text } }) => setPlace(`@${at.map((n) => Math.max(0, n).toFixed(3))}`, text));

document.addEventListener("click", ({ target, shiftKey }) => {
  if (target.closest("[data-pick-place]")) document.dispatchEvent(new Event("rk:pick-place"));
  const picked = target.closest("[data-target]");
  if (picked) aim([picked.dataset.target], shiftKey);
  const other = target.closest("[data-act-as]");
  if (other) actAs(other.dataset.actAs);
  if (!target.closest(".modifiers, [data-target], .map-stage")) form()?.querySelector(".modifiers")?.removeAttribute("open");
  const offer = target.closest("#bar [data-offer], #dialog-body .offer[data-offer]");
  if (!offer) return;
  form().elements.offer.value = offer.dataset.offer;
  offer.closest("dialog")?.close();
  redraw();
});

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#act")) return;
  if (target.name === "target") keepTarget();
  // A redraw that is already on its way would bring the old value back.
  if (redrawing || target.matches("[name=actor], select[name=target]")) redraw();
  if (target.name !== "actor") announce();
});

document.addEventListener("keydown", ({ key }) => {
  const modifiers = key === "Escape" && form()?.querySelector(".modifiers[open]");
  if (!modifiers) return;
  if (modifiers.contains(document.activeElement)) modifiers.firstElementChild.focus();
  modifiers.open = false;
});

// This field is inside the bar's form, where Enter would otherwise attack.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("#act [name=trigger]")) return;
  event.preventDefault();
  document.getElementById("ready").click();
});

// Modifiers and rulings are for one roll. Left set, they would spend a point on every later one.
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.sourceElement.id !== "act" || ctx.response.status !== 204) return;
  for (const field of form().querySelectorAll(".modifiers [data-default]")) {
    if (field.name === "typed_dice") continue;
    if (field.type === "checkbox") field.checked = field.dataset.default === "True";
    else field.value = field.dataset.default;
  }
  form().querySelector(".modifiers")?.removeAttribute("open");
  if (form().querySelector("[data-place]")) {
    setPlace("", "pick on the map");
    document.dispatchEvent(new Event("rk:place-used"));
  }
  keepTarget();
  redraw();
});

document.addEventListener("htmx:after:settle", ({ target }) => {
  if (target.matches("#bar, #tracker, .place")) markNext();
  if (target.id === "bar") announce();
  else if (target.matches("#tracker, #figures, .place, .figure")) markTargets();
});

// Unfolding the bar, or a change of tab, draws the row from its start.
new ResizeObserver(() => {
  showChosenOffer();
  askForOdds();
}).observe(document.querySelector(".action-area"));
addEventListener("load", announce);
