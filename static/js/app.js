// What every page has.
import "./requests.js";
import "./dialog.js";
import "./cue.js";
import "./remember.js";
import "./live.js";
import "./search_key.js";
import "./theme.js";
import { toast } from "./toast.js";

// The table plays the music, and not the page in its side panel.
if (!frameElement) {
  const music = () => import("../music/player.js");
  if (document.querySelector("#music-parts[data-playing]")) music();
  document.addEventListener("rk:music", music, { once: true });
  document.addEventListener("rk:seat_requests", ({ detail }) => import("../lobby/seat-requests.js").then(({ show }) => show(detail.url)));
}

// Once the page has all that it needs.
addEventListener("load", () => document.querySelector("link[rel=manifest]") && import("../offline/keep.js"));

// Otherwise a button whose script could not be fetched would do nothing. Browsers tell this only by their wording.
addEventListener("unhandledrejection", ({ reason }) => {
  const failed = /dynamically imported module|Importing a module script/.test(reason?.message);
  if (failed && navigator.userActivation?.isActive !== false) toast("That did not load. Check the connection and try again, or reload the page.", "error");
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-back]")) history.back();
  const emblem = event.target.closest("[data-pick-emblem]");
  if (emblem) import("../emblems/picker.js").then(({ pickFor }) => pickFor(emblem));
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    const chosen = event.target.closest("a, button");
    if (!menu.contains(event.target) || (chosen && !chosen.closest(".theme"))) menu.open = false;
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (menu.contains(document.activeElement)) menu.querySelector("summary").focus();
    menu.open = false;
    event.preventDefault();
  }
}, { capture: true });
