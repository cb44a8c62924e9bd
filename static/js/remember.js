// A field with data-remember="KEY" keeps its choice in this tab, through every redraw and reload.
const property = (field) => (field.type === "checkbox" ? "checked" : "value");
const key = (field) => `remember:${field.dataset.remember}`;

function restore() {
  for (const field of document.querySelectorAll("[data-remember]")) {
    const kept = sessionStorage.getItem(key(field));
    if (kept === null) continue;
    field[property(field)] = JSON.parse(kept);
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
}

document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-remember]")) return;
  sessionStorage.setItem(key(target), JSON.stringify(target[property(target)]));
  restore();
}, { capture: true });
document.addEventListener("htmx:after:settle", restore, { capture: true });
restore();
