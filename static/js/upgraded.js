// A page left open through an upgrade cannot fetch the rest of its scripts, which have gone with their version.
const IN_USE = "dialog[open], #side:not([hidden]), body.busy, body:active";
const touched = new Set();

const asDrawn = (field) => (field.options
  ? [...field.options].every((option) => option.selected === option.defaultSelected)
  : field.value === field.defaultValue && field.checked === field.defaultChecked);
// Choices on the map and the bar are sent at once, or are quickly made again.
const unsaved = (field) => field.isConnected && !field.matches("[data-remember], #map *, #bar *") && !asDrawn(field);

document.addEventListener("input", ({ target }) => {
  for (const field of touched) if (!field.isConnected) touched.delete(field);
  touched.add(target);
}, { capture: true });

/** Reloads if that loses nothing, and otherwise offers to. `unsent` counts the commands that await an answer. */
export function reloadOrOffer(unsent) {
  if (!unsent && !document.querySelector(IN_USE) && ![...touched].some(unsaved)) return location.reload();
  const banner = document.getElementById("upgraded");
  banner.hidden = false;
  banner.querySelector("button").onclick = () => location.reload();
}
