// Keeps the names and the banner at the top of every page up to date.
import { retitle } from "./cue.js";

document.addEventListener("rk:heading", ({ detail: { name, archived, seats } }) => {
  const campaign = document.querySelector(".campaign-name");
  retitle(campaign.textContent, name);
  campaign.textContent = name;
  const seat = document.querySelector("[data-seat-name]");
  seat.textContent = seats[seat.dataset.seatName] ?? seat.textContent;
  document.getElementById("archived")?.toggleAttribute("hidden", !archived);
});
