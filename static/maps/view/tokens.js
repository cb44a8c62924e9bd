import { inUnits, pathCells, withUnit } from "../geometry.js";
import { Names } from "./names.js";
import { setAttributes, svg } from "./svg.js";

// A token is drawn 100 wide and then scaled to its size.
const RADIUS = 44;

/** "Thug 2" is T2 and "Iron Wren" is IW. */
function initials(name) {
  const words = name.trim().split(/\s+/);
  const last = words.length > 1 ? words.at(-1) : "";
  if (!last) return [...words[0]].slice(0, 2).join("");
  return [...words[0]][0] + (/^\d{1,2}$/.test(last) ? last : [...last][0].toUpperCase());
}

/** What a token will have spent of its speed after a path, or else just how long the path is. */
export function movement(scene, token, path = []) {
  const more = pathCells(scene.grid, path);
  const spent = inUnits(scene, token.moved + more);
  // The GM's drag of a player's token only repositions it.
  const placing = scene.gm && path.length > 0 && token.owner && !token.mine;
  const counted = scene.shown && token.speed !== null && token.turn && !placing;
  // One move's worth, until it is passed and the turn has an action for more.
  const farthest = token.farthest ?? token.speed;
  const limit = spent > token.speed ? farthest : Math.min(token.speed, farthest);
  const text = counted ? `${spent} of ${withUnit(scene, limit)}` : withUnit(scene, inUnits(scene, more));
  return { text, counted, over: counted && spent > limit };
}

export function describe(scene, token) {
  return [
    token.status,
    ...token.conditions,
    token.elevation && `${withUnit(scene, token.elevation)} up`,
    token.concealed && "not seen by players",
  ].filter(Boolean);
}

function face(token) {
  const text = svg("text", { class: "token-initials" }, initials(token.name));
  const rim = svg("circle", { r: RADIUS, class: "token-rim" });
  if (!token.portrait) return [text, rim];
  const box = { x: -RADIUS, y: -RADIUS, width: RADIUS * 2, height: RADIUS * 2 };
  const number = token.name.match(/\s(\d{1,2})$/)?.[1];
  return [
    text,
    svg("image", { ...box, href: token.portrait, preserveAspectRatio: "xMidYMid slice" }),
    rim,
    number && badge(-36, 18, number, "token-number"),
  ];
}

function badge(x, y, text, className) {
  const width = 16 + text.length * 15;
  return svg(
    "g",
    { class: `token-badge ${className}`, transform: `translate(${x} ${y})` },
    svg("rect", { x: -width / 2, y: -15, width, height: 30, rx: 15 }),
    svg("text", {}, text),
  );
}

function parts(scene, token) {
  const { conditions, elevation, health } = token;
  return [
    svg("title", {}, [token.name, ...describe(scene, token)].join(", ")),
    svg("circle", { r: 54, class: "token-halo" }),
    svg("circle", { r: RADIUS, class: "token-disc" }),
    ...face(token),
    token.down && svg("path", { d: "M-28-28 28 28M28-28-28 28", class: "token-cross" }),
    health !== null && svg("rect", { x: -38, y: 36, width: 76, height: 13, rx: 6, class: "token-track" }),
    health > 0 && svg("rect", { x: -36, y: 38, width: 72 * health, height: 9, rx: 4, class: "token-health" }),
    health === null && token.hurt && !token.down && badge(34, 32, "!", "token-hurt"),
    conditions.length && badge(36, -34, String(conditions.length), "token-conditions"),
    elevation && badge(-26, -38, `${elevation > 0 ? "↑" : "↓"}${Math.abs(elevation)}`, "token-elevation"),
    token.turn && svg("path", { d: "M-17-80H17L0-57Z", class: "token-turn" }),
  ].filter(Boolean);
}

/** Keeps one element for each token, so that focus and a drag in progress outlive an update. */
export class Tokens {
  drawn = new Map();

  constructor(board, layer, nameLayer) {
    Object.assign(this, { board, layer, names: new Names(board, nameLayer) });
  }

  update() {
    const { tokens } = this.board.state;
    for (const [id, { element }] of this.drawn) {
      if (id in tokens) continue;
      element.remove();
      this.drawn.delete(id);
    }
    for (const token of Object.values(tokens)) this.draw(token);
    this.names.update();
  }

  draw(token) {
    const { scene, selected, targets } = this.board;
    if (!this.drawn.has(token.id)) {
      const element = this.layer.appendChild(svg("g", { "data-token": token.id, role: "button", tabindex: -1 }));
      this.drawn.set(token.id, { element });
    }
    const drawn = this.drawn.get(token.id);
    if (drawn.size !== token.size) {
      // Small tokens go on top of large ones, whichever came first.
      drawn.size = token.size;
      const smaller = [...this.layer.children].find((other) => this.drawn.get(other.dataset.token)?.size < token.size);
      this.layer.insertBefore(drawn.element, smaller ?? null);
    }
    const look = JSON.stringify([scene.unit, { ...token, at: null, moved: null }]);
    if (drawn.look !== look) {
      drawn.look = look;
      drawn.element.replaceChildren(...parts(scene, token));
    }
    const states = {
      hero: token.friend,
      thing: token.inert,
      movable: token.movable,
      concealed: token.concealed,
      down: token.down,
      turn: token.turn,
      selected: selected.has(token.id),
      targeted: targets.has(token.id),
    };
    const classes = Object.keys(states).filter((name) => states[name]).map((name) => `is-${name}`).join(" ");
    const [x, y] = this.board.position(token);
    const width = token.size * scene.grid.cell;
    setAttributes(drawn.element, {
      class: `token ${classes}`,
      transform: `translate(${x} ${y}) scale(${width / 100})`,
      "data-at": `${Number(x.toFixed(3))},${Number(y.toFixed(3))}`,
    });
  }

  focus(id) {
    this.drawn.get(id)?.element.focus({ preventScroll: true });
  }
}
