// Narrows a list in a dialog as its search box is typed in.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-filter]")) return;
  const list = target.closest("[data-filtered]");
  const wanted = target.value.trim().toLowerCase();
  for (const item of list.querySelectorAll("[data-filter-item]")) {
    item.hidden = !item.textContent.toLowerCase().includes(wanted);
    // For a list that shows first what is named so, and then what only mentions it.
    item.classList.toggle("named", Boolean(wanted) && item.dataset.filterItem.toLowerCase().includes(wanted));
  }
  for (const group of list.querySelectorAll("[data-filter-group]")) {
    group.hidden = !group.querySelector("[data-filter-item]:not([hidden])");
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-filter]")) return;
  event.preventDefault();
  event.target.closest("[data-filtered]").querySelector("button[data-filter-item]:not([hidden])")?.click();
});

document.addEventListener("click", ({ target }) => {
  const name = target.dataset.tickAll;
  if (!name) return;
  for (const box of target.form.querySelectorAll(`[data-filter-item]:not([hidden]) [name="${name}"]`)) box.checked = true;
});
