// Cuts a player's props to the ground that they see or have explored. The server cuts pictures too, but not emblems or labels.
import { bounds } from "../geometry.js";
import { svg } from "../view/svg.js";
import { corners } from "./frames.js";

const CLIP = "known-ground";

/** The revealed dots under a frame, as the boxes of a path. Rows that are alike share theirs. */
function revealedUnder(frame, { dots, columns, rows, scale }) {
  const { centre, size } = bounds(corners(frame), 0.25);
  const [[left, right], [top, bottom]] = [columns, rows].map((most, axis) => [
    Math.max(0, Math.floor((centre[axis] - size[axis] / 2) * scale)),
    Math.min(most, Math.ceil((centre[axis] + size[axis] / 2) * scale)),
  ]);
  const row = (y) => (y < bottom ? dots.subarray(y * columns + left, y * columns + right).join("") : "");
  let path = "";
  for (let y = top, from = top, shared = row(top); y < bottom; y++) {
    const next = row(y + 1);
    if (next === shared) continue;
    for (const { index, 0: run } of shared.matchAll(/1+/g)) {
      path += `M${(left + index) / scale} ${from / scale}h${run.length / scale}V${(y + 1) / scale}h${-run.length / scale}Z`;
    }
    [from, shared] = [y + 1, next];
  }
  return path;
}

function outlines({ scene, state, ground }) {
  if (scene.gm) return null;
  if (scene.lighting === "dark") return Object.values(state.sight).flatMap(({ seen, lights }) => [seen, ...lights.map(({ path }) => path)]);
  if (scene.fog === "off") return null;
  return ground.revealed ? state.props.map(({ frame }) => revealedUnder(frame, ground.revealed)) : [];
}

export function cutToKnownGround(board) {
  const { patterns, props } = board.layers;
  const paths = board.state.props.length ? outlines(board) : null;
  document.getElementById(CLIP)?.remove();
  if (!paths) return props.removeAttribute("clip-path");
  patterns.after(svg("clipPath", { id: CLIP, "clip-rule": "evenodd" }, ...paths.map((d) => svg("path", { d }))));
  props.setAttribute("clip-path", `url(#${CLIP})`);
}
