// Points are [x, y] in map units. The server has the last word; this only makes dragging feel immediate.

export const HEX_ROW_HEIGHT = Math.sqrt(3) / 2;

export const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
export const times = (a, factor) => [a[0] * factor, a[1] * factor];
export const middle = (a, b) => times(plus(a, b), 0.5);
export const same = (a, b) => gap(a, b) < 1e-3;
export const ends = (segment) => [segment.slice(0, 2), segment.slice(2, 4)];
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

// As in collision.py: how near a path may come to a wall, and where a token that stands on one sets out from.
const TOUCH = 0.002;
const STEP_OFF = [0.013, 0.007];

function touches(from, to, segment) {
  const [a, b] = ends(segment);
  if (side(a, b, from) * side(a, b, to) < 0 && side(from, to, a) * side(from, to, b) < 0) return true;
  return [a, b].some((end) => gapToSegment(end, [...from, ...to]) <= TOUCH) || gapToSegment(to, segment) <= TOUCH;
}

/** Whether the server would stop a token on its way from one point to another. */
export function blocks(walls, from, to) {
  const start = walls.some((wall) => gapToSegment(from, wall) <= TOUCH) ? plus(from, STEP_OFF) : from;
  return walls.some((wall) => touches(start, to, wall));
}

export function gapToSegment(point, segment) {
  const [a, b] = ends(segment);
  const along = minus(b, a);
  const share = ((point[0] - a[0]) * along[0] + (point[1] - a[1]) * along[1]) / gap(a, b) ** 2;
  return gap(point, plus(a, times(along, clamp(share || 0, 0, 1))));
}

/** The item with the lowest `measure`, if that is within `limit`. */
export function nearest(items, measure, limit = Infinity) {
  let best;
  for (const item of items) {
    const value = measure(item);
    if (value <= limit) [best, limit] = [item, value];
  }
  return best;
}

function nearestHex([along, across]) {
  const first = Math.floor(across / HEX_ROW_HEIGHT);
  const centres = [first, first + 1].map((row) => {
    const shift = (row & 1) / 2;
    return [Math.round(along - shift) + shift, row * HEX_ROW_HEIGHT];
  });
  return nearest(centres, (centre) => gap(centre, [along, across]));
}

/** Where a token `size` cells wide would stand. A size of 2 gives the corners of squares. */
export function snap(grid, point, size = 1) {
  let cells = times(minus(point, grid.offset), 1 / grid.cell);
  if (grid.kind === "square") {
    const shift = Math.max(1, Math.round(size)) % 2 ? 0.5 : 0;
    cells = cells.map((value) => Math.round(value - shift) + shift);
  } else if (grid.kind === "hex_rows") {
    cells = nearestHex(cells);
  } else if (grid.kind === "hex_columns") {
    cells = nearestHex(cells.reverse()).reverse();
  }
  return plus(times(cells, grid.cell), grid.offset);
}

function cellsBetween(grid, from, to) {
  const [dx, dy] = minus(to, from).map((value) => Math.abs(value) / grid.cell);
  if (grid.kind.startsWith("hex")) {
    const [along, across] = grid.kind === "hex_rows" ? [dx, dy] : [dy, dx];
    const rows = across / HEX_ROW_HEIGHT;
    return rows + Math.max(0, along - rows / 2);
  }
  if (grid.kind === "none" || grid.diagonals === "true") return Math.hypot(dx, dy);
  return Math.max(dx, dy) + (grid.diagonals === "alternate" ? Math.min(dx, dy) / 2 : 0);
}

export function pathCells(grid, path) {
  return path.slice(1).reduce((sum, point, index) => sum + cellsBetween(grid, path[index], point), 0);
}

/** Cells as the game's units: whole cells where there is a grid. */
export function inUnits(scene, cells) {
  const counted = scene.grid.kind === "none" ? cells : Math.floor(cells + 0.499);
  return Number((counted * scene.scale).toFixed(1));
}

/** A length with the game's unit, which is a plural or an abbreviation: "1 space", "2 spaces" or "1 ft". */
export function withUnit(scene, length) {
  return `${length} ${length === 1 ? scene.unit.replace(/s$/, "") : scene.unit}`;
}

/** The box around some points, with a margin on every side. */
export function bounds(points, margin) {
  const corner = (pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis])));
  const [low, high] = [corner(Math.min), corner(Math.max)];
  return { centre: times(plus(low, high), 0.5), size: minus(high, low).map((side) => side + 2 * margin) };
}
