// Parts of the map that most scenes do not have. Each one's module is fetched when its part of the state first holds
// something, and its `draw(board)` runs whenever that part changes.
const LAYERS = {
  stairs: () => import("./stairs.js"),
  places: () => import("./places.js"),
  props: () => import("../props/props.js"),
  zones: () => import("../props/zones.js"),
};

const drawers = new Map();

export function drawLayers(board, changed) {
  for (const [part, load] of Object.entries(LAYERS)) {
    if (!(part in changed)) continue;
    if (drawers.has(part)) drawers.get(part)(board);
    else if (Object.keys(changed[part] ?? {}).length) {
      load().then(({ draw }) => {
        drawers.set(part, draw);
        if (board.scene) draw(board);
      });
    }
  }
}

const sheets = new Map();

/** Add a stylesheet to the page, once. Resolves when it has loaded. */
export function useStyles(url) {
  const href = String(url);
  if (!sheets.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    sheets.set(href, new Promise((resolve) => (link.onload = link.onerror = resolve)));
    link.addEventListener("error", () => sheets.delete(href)); // Whoever next wants it tries again.
    document.head.append(link);
  }
  return sheets.get(href);
}
