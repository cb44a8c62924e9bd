const SHOWN_MS = 6000;

export function toast(text, tone = "") {
  const tray = document.getElementById("toasts");
  const notice = document.createElement("p");
  notice.className = `notice ${tone}`;
  notice.textContent = text;
  notice.addEventListener("click", () => notice.remove());
  // News replaces news. An error stays to be read.
  for (const older of [...tray.children]) if (!older.matches(".error") || older.textContent === text) older.remove();
  tray.append(notice);
  // Shown afresh, so that it lies above any open dialog.
  tray.togglePopover?.(false);
  tray.togglePopover?.(true);
  setTimeout(() => notice.remove(), SHOWN_MS);
}

document.addEventListener("rk:toast", (event) => toast(event.detail.value));
