// The settings live in the address, so that Back, a reload and the links to forecasts all keep them.
// Browsers would otherwise restore the fields under figures that were worked out for other values.
document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.matches("[data-in-address]")) return;
  const search = `?${new URLSearchParams(new FormData(form))}`;
  history.replaceState(history.state, "", search);
  for (const link of form.querySelectorAll("a[data-with-settings]")) link.search = search;
});
