// The progress bar asks for each next batch, and htmx drops an answer whose target has gone.
document.addEventListener("click", ({ target }) => {
  if (target.id !== "stop") return;
  const stopped = document.getElementById("estimate").cloneNode(true);
  for (const element of stopped.querySelectorAll("progress, #stop")) element.remove();
  stopped.querySelector("[data-stopped]").hidden = false;
  document.getElementById("estimate").replaceWith(stopped);
});

// A new run must not lose its target to the last batch of the one before.
document.addEventListener("htmx:before:request", ({ target }) => {
  if (target.id === "forecast") document.querySelector("#estimate progress")?.dispatchEvent(new Event("htmx:abort"));
});

// Figures must not stand beside other settings than their own.
const untouched = document.getElementById("estimate").cloneNode(true);
document.getElementById("forecast").addEventListener("change", () => {
  document.getElementById("estimate").replaceWith(untouched.cloneNode(true));
});
