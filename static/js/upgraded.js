// A page left open through an upgrade cannot fetch the rest of its scripts, which have gone with their version.
const IN_USE = "dialog[open], #side:not([hidden]), body.busy, body:active";
const touched = new Set();
// Any other page may be a form's answer, which a reload would send again, or hold a draft that looks saved.
let mayReload = document.body.matches(".at-table");

const asDrawn = (field) => (field.options
  ? [...field.options].every((option) => option.selected === option.defaultSelected)
  : field.value === field.defaultValue && field.checked === field.defaultChecked);

function unsaved(field) {
  if (!field.isConnected || field.matches("[data-remember]")) return false;
  // The bar is drawn again with what was typed into it, so being as drawn proves nothing of text.
  if (["text", "textarea"].includes(field.type) && field.value) return true;
  // Choices on the map and the bar are sent at once, or are quickly made again.
  return !field.matches("#map *, #bar *") && !asDrawn(field);
}

document.addEventListener("input", ({ target }) => {
  for (const field of touched) if (!field.isConnected) touched.delete(field);
  touched.add(target);
}, { capture: true });

/** Reloads the table, once, if that loses nothing and `mustAsk` is not set. Otherwise it offers to. */
export function reloadOrOffer(mustAsk) {
  if (mayReload && !mustAsk && !document.querySelector(IN_USE) && ![...touched].some(unsaved)) {
    mayReload = false;
    return location.reload();
  }
  const banner = document.getElementById("upgraded");
  banner.hidden = false;
  banner.querySelector("button").onclick = () => location.reload();
}
