// A page that has lost its seat or sign-in reloads, so that nothing stays on screen. This carries the reason across.
const KEY = "why-ended";
let carried = sessionStorage.getItem(KEY);
sessionStorage.removeItem(KEY);
if (carried) document.querySelector("[data-why-ended]")?.replaceChildren(carried);

document.addEventListener("rk:frame", () => { carried = null; });

export function end(reason) {
  // The reload brought the same page back, so another would too.
  if (carried) return Object.assign(document.getElementById("offline"), { textContent: reason, hidden: false });
  sessionStorage.setItem(KEY, reason);
  location.reload();
}
