// Keeps what is drawn up to date without disturbing whoever is typing.
import { showDrawnValue, unsaved } from "./fields.js";

const REVEAL_WITHIN_MS = 5000; // Some picks add no row.
const loadedStamps = new WeakMap();
const latestRequests = new WeakMap();
const savedAt = new WeakMap();
const askedAt = new WeakMap();

export const noteSaved = (field) => savedAt.set(field, performance.now());

document.addEventListener("htmx:before:request", ({ target }) => askedAt.set(target, performance.now()));

/** A drawing that was asked for before a stepper's last save would turn it back under the next tap. */
function isBehind(field, drawn) {
  if (!field.querySelector(".sf-stepper") || drawn.dataset.old === field.dataset.old) return false;
  return askedAt.get(field.closest("[data-live]")) < savedAt.get(field);
}

/** The text at `url`, or null if it failed or a later request for `element` has overtaken it. */
async function fetchFor(element, url) {
  const request = fetch(url).catch(() => null);
  latestRequests.set(element, request);
  const response = await request;
  const text = response?.ok && !response.redirected ? await response.text() : null;
  return latestRequests.get(element) === request ? text : null;
}

/** Fetch the region around an element again: from its `data-redraw` or `hx-get`, or else from this page. */
export async function redraw(element) {
  const fold = element.closest(".sf-more");
  const region = element.closest("[data-redraw], [data-live]");
  if (region) askedAt.set(region, performance.now());
  loadedStamps.delete(fold);
  const page = region && (await fetchFor(region, region.dataset.redraw || region.getAttribute("hx-get") || location.href));
  const fresh = page && new DOMParser().parseFromString(page, "text/html").getElementById(region.id);
  if (!fresh || !region.isConnected) return;
  fresh.removeAttribute("hx-swap-oob");
  await htmx.swap({ text: fresh.outerHTML, target: region, swap: "outerMorph", sourceElement: region });
  if (fold) await loadRow(fold);
}

/** Scroll to the row that a pick is about to add, which on a phone is mostly out of sight. */
export function revealNewRow(region) {
  const fields = () => [...region.querySelectorAll("[data-path]")];
  const before = new Set(fields().map((field) => field.dataset.path));
  const observer = new MutationObserver(() => {
    const added = fields().find((field) => !before.has(field.dataset.path));
    if (!added) return;
    observer.disconnect();
    (added.closest("li") ?? added).scrollIntoView({ block: "nearest" });
  });
  observer.observe(region, { childList: true, subtree: true });
  setTimeout(() => observer.disconnect(), REVEAL_WITHIN_MS);
}

async function loadRow(fold) {
  const { url, path, skip, stamp } = fold.dataset;
  if (!fold.open || !fold.isConnected || loadedStamps.get(fold) === stamp) return;
  loadedStamps.set(fold, stamp);
  const body = fold.querySelector(":scope > .sf-body");
  const address = new URL(url, location.href);
  address.searchParams.set("path", path);
  address.searchParams.set("skip", skip);
  const text = await fetchFor(fold, address);
  if (text === null) loadedStamps.delete(fold);
  else await htmx.swap({ text, target: body, swap: "innerMorph", sourceElement: body });
}

document.addEventListener("toggle", ({ target }) => target.matches(".sf-more") && loadRow(target), true);

htmx.registerExtension("schema-forms", {
  htmx_before_morph_node(node, { newNode }) {
    const overtaken = node.matches("[data-live]") && Number(newNode.dataset.seq) < Number(node.dataset.seq);
    if (overtaken) return false;
    if (node.matches(".sf-more")) queueMicrotask(() => loadRow(node));
    if (!node.matches(".sf-field[data-old]")) return true;
    if (unsaved.has(node) || isBehind(node, newNode)) return false;
    queueMicrotask(() => showDrawnValue(node));
    return true;
  },
});
