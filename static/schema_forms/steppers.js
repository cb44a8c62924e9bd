// The − and + beside a number. A run of taps is saved as one edit.
const PAUSE_MS = 350;
let waiting = null;
let timer;

function flush() {
  clearTimeout(timer);
  const input = waiting;
  waiting = null;
  input?.dispatchEvent(new Event("change", { bubbles: true }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".sf-stepper > button");
  const input = button?.parentElement.querySelector("input");
  if (input !== waiting) flush();
  if (!input) return;
  input.stepUp(Number(button.value));
  input.dispatchEvent(new Event("input", { bubbles: true }));
  waiting = input;
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE_MS);
}, { capture: true });

addEventListener("pagehide", flush);
