// A sheet's styles and scripts are fetched with the first sheet or dialog, and are there before it is drawn.
const NEEDED_IN = ["sheet-tab", "dialog-body", "shown-handout-body"];
let loading = null;

function load(tag) {
  if (tag.matches("script")) return import(tag.getAttribute("src"));
  if (document.head.querySelector(`link[href="${tag.getAttribute("href")}"]`)?.sheet) return null;
  const link = document.head.appendChild(document.importNode(tag));
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
  if (!NEEDED_IN.includes(ctx.target?.id)) return;
  loading ??= Promise.allSettled([...document.getElementById("sheet-assets").content.children].map(load)).then((outcomes) => {
    if (outcomes.some(({ reason }) => reason)) loading = null; // The next sheet tries again.
  });
  const { fetch } = ctx;
  ctx.fetch = async (...request) => (await Promise.all([fetch(...request), loading]))[0];
});
