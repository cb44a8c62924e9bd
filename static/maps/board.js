// The map on a page: holds what the server has said, what is selected, and the current tool.
import { toast } from "../js/toast.js";
import { Controls } from "./controls.js";
import { bounds, clamp, inUnits, pathCells, same, withUnit } from "./geometry.js";
import { listenForGestures } from "./gestures.js";
import { listenForKeys } from "./keys.js";
import { Link } from "./link.js";
import { moveTool } from "./tools/move.js";
import { standInTool } from "./tools/stand-in.js";
import { Camera } from "./view/camera.js";
import { Ground } from "./view/ground.js";
import { drawLayers } from "./view/layers.js";
import { drawPing, drawScenery } from "./view/scenery.js";
import { updateAttributes } from "./view/svg.js";
import { Tokens } from "./view/tokens.js";

// Opening on a whole map is no use if its cells come out smaller than this, in pixels.
const LEGIBLE_CELL = 30;
const TOUCHABLE_CELL = 48;

class Board {
  state = { scene: null, seq: -1 };
  selected = new Set();
  targets = new Set();
  // Moves shown at once, until the server confirms or refuses them: id → {at}.
  hoped = new Map();
  // Tokens in the hand during a drag: id → point.
  held = new Map();
  // Props and zones where the GM has put them, until the server agrees: id → frame.
  drafts = new Map();
  fetched = {};
  // Functions to call whenever tokens, or the selection, may have changed.
  watchers = new Set();

  constructor(root) {
    this.root = root;
    this.stage = root.querySelector(".map-stage");
    const groups = [...root.querySelectorAll("[data-layer]")];
    this.layers = Object.fromEntries(groups.map((group) => [group.dataset.layer, group]));
    this.camera = new Camera(this);
    this.ground = new Ground(this, root.querySelector("canvas"));
    this.tokens = new Tokens(this, this.layers.tokens, this.layers.names);
    this.tools = { move: moveTool(this) };
    this.controls = new Controls(this);
    this.link = new Link(this);
    this.use("move");
    listenForGestures(this);
    listenForKeys(this);
    new ResizeObserver(() => this.resized()).observe(this.stage);
    document.addEventListener("rk:ping", ({ detail }) => {
      if (detail.scene !== this.scene?.id) return;
      drawPing(this.layers.pings, detail);
      this.announce(`${detail.by} points at the map.`);
    });
    document.addEventListener("rk:aim", ({ detail }) => this.aimed(detail));
    document.addEventListener("rk:pick-place", () => {
      this.pick("spot");
      this.stage.focus();
    });
    for (const reach of ["pointerover", "focusin"]) root.querySelector(".map-tools").addEventListener(reach, () => this.prefetchTools());
    document.addEventListener("rk:room", () => this.scene && this.camera.fitted && this.camera.fit());
    // What was in the middle stays in view beside the side panel.
    document.addEventListener("rk:narrowed", () => this.resized());
    document.addEventListener("rk:place-used", () => this.sketch());
    document.addEventListener("rk:covered", () => this.uncover());
    if ("gm" in root.dataset) this.fetchGmTools();
  }

  get scene() {
    return this.state.scene;
  }

  get everyone() {
    return Object.values(this.state.tokens);
  }

  /** The token that this person most likely means: theirs, and the one whose turn it is if possible. */
  get own() {
    const movable = this.everyone.filter((token) => token.movable);
    const acting = movable.filter((token) => token.turn);
    const meant = acting.find((token) => token.id === this.actor) ?? acting[0];
    return meant ?? movable.find((token) => token.hero) ?? movable[0];
  }

  get chosen() {
    return this.everyone.filter((token) => this.selected.has(token.id));
  }

  reset(state) {
    if (state.scene?.id !== this.scene?.id) {
      this.framed = false;
      this.selected.clear();
      this.hoped.clear();
      if (this.scene) this.use("move");
    }
    this.state = state;
    this.root.hidden = !state.scene;
    if (!state.scene) return;
    this.root.classList.toggle("has-picture", Boolean(state.scene.picture));
    this.apply(state);
    this.resized();
  }

  apply({ tokens, present, moves = {}, fresh_sight: freshSight, fresh_glow: freshGlow, ...replaced }) {
    const { state, root } = this;
    const wasLit = this.ground.lit;
    Object.assign(state, replaced);
    Object.assign(state.tokens, tokens);
    Object.assign(state.sight, freshSight);
    if (freshGlow) Object.assign(state.carried_glow, freshGlow);
    if (present) state.tokens = Object.fromEntries(Object.entries(state.tokens).filter(([id]) => present.includes(id)));
    for (const [id, [x, y, moved = 0]] of Object.entries(moves)) {
      if (id in state.tokens) Object.assign(state.tokens[id], { at: [x, y], moved });
    }
    for (const token of this.everyone) {
      token.turn = state.acting.includes(token.id);
      token.mine = token.owner === root.dataset.player;
      token.movable = state.scene.gm || token.mine;
      if (this.hoped.get(token.id)?.accepted || same(token.at, this.hoped.get(token.id)?.at ?? [NaN, NaN])) {
        this.hoped.delete(token.id);
      }
    }
    if ("walls" in replaced) {
      const known = state.walls.split("M").slice(1).map((wall) => wall.trim().split(" ").map(Number));
      this.walls = state.all_walls ? (state.fitted_walls ?? Object.values(state.all_walls)) : known;
    }
    if (replaced.scene) document.getElementById("scene-name")?.replaceChildren(replaced.scene.name ?? "");
    drawScenery(this, replaced);
    drawLayers(this, replaced);
    this.tool.changed?.(replaced);
    this.root.dispatchEvent(new Event("rk:applied"));
    this.ground.update();
    this.refresh();
    // Painting a whole window is slow, and most patches leave the ground as it was.
    const seen = "scene" in replaced || "sight" in replaced || Object.keys(freshSight ?? {}).length > 0;
    this.redraw({ ground: seen || wasLit || this.ground.lit });
  }

  /** Where a token is drawn, which runs ahead of where the server last said it was. */
  position(token) {
    return this.held.get(token.id) ?? this.standing(token);
  }

  standing(token) {
    return this.hoped.get(token.id)?.at ?? token.at;
  }

  /** `paths` maps ids to waypoints. Tokens go there at once, and snap back if the server refuses. */
  async move(paths) {
    const hopes = Object.entries(paths).map(([id, path]) => {
      const token = this.state.tokens[id];
      const cells = pathCells(this.scene.grid, [this.standing(token), ...path]);
      this.announce(`${token.name} moves ${withUnit(this.scene, inUnits(this.scene, cells))}.`);
      this.hoped.set(id, { at: path.at(-1), from: token.at });
      return [id, this.hoped.get(id)];
    });
    this.refresh();
    try {
      const flagged = await this.link.move(paths);
      if (flagged) toast(flagged, "warn");
      // The answer can overtake the patch, so the token stays put until the next one.
      for (const [id, hope] of hopes) {
        hope.accepted = true;
        // Or the patch came first, and a trap had cut the move short.
        const at = this.state.tokens?.[id]?.at;
        if (flagged && at && this.hoped.get(id) === hope && !same(at, hope.from)) this.hoped.delete(id);
      }
      if (flagged && this.scene) this.refresh();
    } catch (refusal) {
      for (const [id] of hopes) this.hoped.delete(id);
      toast(refusal.message, "error");
      if (this.scene) this.refresh();
    }
  }

  select(ids) {
    this.selected = new Set(ids);
    this.refresh();
  }

  target(ids, add = false) {
    document.dispatchEvent(new CustomEvent("rk:target", { detail: { ids, add } }));
  }

  aimed({ actor, targets, area }) {
    // The bar says so again each time that it is drawn.
    const aim = JSON.stringify([actor, targets]);
    const news = aim !== this.aim;
    this.aim = aim;
    this.actor = actor;
    this.targets = new Set(targets);
    this.area = area;
    if (this.tools.area) this.tools.area.offer(actor, area);
    else if (area) this.prefetchTools();
    if (this.scene && news) this.refresh();
  }

  /** Each is fetched once, or again if that failed. */
  once(name, load) {
    return (this.fetched[name] ??= load().catch((error) => {
      delete this.fetched[name];
      throw error;
    }));
  }

  fetchGmTools() {
    return this.once("gm", () => import("./tools/gm.js").then(({ addGmTools }) => addGmTools(this)));
  }

  /** The tools that have no module of their own. */
  fetchTools() {
    const forGm = () => ("gm" in this.root.dataset ? [import("./tools/build.js"), this.fetchGmTools()] : []);
    return this.once("common", async () => {
      const [table, build] = await Promise.all([import("./tools/table.js"), ...forGm()]);
      Object.assign(this.tools, table.tableTools(this), build?.buildTools(this));
      this.tools.area.offer(this.actor, this.area);
    });
  }

  /** When someone reaches for the toolbar. They hear of a failure if they pick a tool. */
  prefetchTools() {
    this.fetchTools().catch(() => {});
  }

  /** One whose button has a `data-module` is made by that module's default export. */
  fetchTool(name) {
    const module = this.root.querySelector(`[data-use="${name}"][data-module]`)?.dataset.module;
    if (!module) return this.fetchTools();
    return this.once(name, async () => (this.tools[name] = await (await import(module)).default(this)));
  }

  /** Take up a tool, which is fetched when first wanted. */
  async pick(name) {
    if (this.tools[name]) return this.use(name);
    const standIn = this.tool.loading && this.root.dataset.tool === name ? this.tool : standInTool(this);
    if (standIn !== this.tool) this.use(name, standIn);
    await this.fetchTool(name).catch((cause) => {
      if (this.tool === standIn) {
        this.use("move");
        toast("That tool did not load. Check the connection and pick it again, or reload the page.", "error");
      }
      throw new Error(`The tool "${name}" did not load`, { cause });
    });
    // What was done with a stand-in that has since been put away is forgotten.
    if (this.tool !== standIn) return;
    this.use(name);
    standIn.handOver(this.tool);
  }

  use(name, tool = this.tools[name]) {
    this.tool?.leave?.();
    this.tool = tool;
    this.root.dataset.tool = name;
    this.sketch();
    this.controls.showTool(name);
    this.tool.enter?.();
    this.redraw();
  }

  /** Show what a tool is doing, in place of whatever it showed before. */
  sketch(...elements) {
    this.layers.sketch.replaceChildren(...elements.filter(Boolean));
  }

  /** A page of the campaign: in the side panel at the table, and otherwise in a tab of its own. */
  openPage(url) {
    if (document.getElementById("side")) document.dispatchEvent(new CustomEvent("rk:panel", { detail: url }));
    else open(url, "_blank");
  }

  announce(text) {
    this.root.querySelector("[data-announce]").textContent = text;
  }

  refresh() {
    this.tokens.update();
    this.controls.update();
    for (const watcher of this.watchers) watcher();
  }

  /** Without `ground`, the ground is painted again only if the camera has moved. */
  redraw({ ground = true } = {}) {
    this.groundIsStale ||= ground;
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (!this.scene || !this.framed) return;
      const { zoom } = this.camera;
      updateAttributes(this.layers.world, { transform: `translate(${this.camera.toScreen([0, 0])}) scale(${zoom})` });
      this.layers.world.style.setProperty("--pixel", 1 / zoom);
      this.layers.doors.style.setProperty("--handle", Math.min(1, (zoom * this.scene.grid.cell) / TOUCHABLE_CELL));
      this.root.classList.toggle("is-far", zoom * this.scene.grid.cell < 14);
      this.root.classList.toggle("is-distant", zoom * this.scene.grid.cell < 28);
      this.tokens.names.update();
      this.tool.zoomed?.();
      const view = String([this.camera.toScreen([0, 0]).map((at) => at.toFixed(2)), zoom, this.camera.size, devicePixelRatio]);
      if (this.groundIsStale || view !== this.paintedView) this.ground.draw();
      this.paintedView = view;
      this.groundIsStale = false;
      this.stage.ariaBusy = String(Boolean(this.ground.busy || this.tool.loading));
    });
  }

  resized() {
    const { clientWidth, clientHeight } = this.stage;
    if (!this.scene || !clientWidth || !clientHeight) return;
    this.camera.resize([clientWidth, clientHeight]);
    if (!this.framed) {
      this.framed = true;
      this.camera.fit();
      const tiny = this.camera.zoom * this.scene.grid.cell < LEGIBLE_CELL;
      if (tiny && (!this.scene.gm || (this.scene.shown && clientWidth < 600))) this.frameTheAction();
      else if (this.scene.picture && this.state.acting.length && this.camera.clear[1] < clientHeight) this.fillTheWindow();
      this.camera.untouched = true;
    }
    this.redraw({ ground: false });
  }

  /** The controls below have grown. A view that nobody has chosen is chosen again, if they now cover a token. */
  uncover() {
    const { camera, scene } = this;
    if (!scene || !camera.untouched || this.stage.matches(":active")) return;
    const edge = () => camera.middle[1] + camera.clear[1] / 2;
    const before = edge();
    camera.measure();
    const radius = (camera.zoom * scene.grid.cell) / 2;
    const feet = this.everyone.map((token) => camera.toScreen(this.position(token))[1] + radius * token.size);
    if (!feet.some((foot) => foot > edge() && foot <= before)) return;
    this.framed = false;
    this.resized();
  }

  /** A fight's picture runs edge to edge, as far as that leaves everyone clear of the controls. */
  fillTheWindow() {
    const { camera, scene } = this;
    if (!this.everyone.length) return;
    const { centre, size } = bounds(this.everyone.map((token) => this.position(token)), scene.grid.cell);
    const filling = Math.max(...camera.size.map((side, axis) => side / scene.size[axis]));
    const zoom = Math.min(filling, camera.fitting(size), (2 * TOUCHABLE_CELL) / scene.grid.cell);
    if (zoom <= camera.zoom) return;
    camera.look(centre.map((wanted, axis) => {
      const ends = [camera.middle[axis] / zoom, scene.size[axis] - (camera.size[axis] - camera.middle[axis]) / zoom];
      const slack = (camera.clear[axis] / zoom - size[axis]) / 2;
      return clamp(clamp(wanted, Math.min(...ends), Math.max(...ends)), wanted - slack, wanted + slack);
    }), zoom);
  }

  /** Everyone in sight if they fit at a legible size, or else one's own token and the target, or else just the first. */
  frameTheAction() {
    const { cell } = this.scene.grid;
    const aiming = this.everyone.filter((token) => token === this.own || this.targets.has(token.id));
    for (const tokens of [this.everyone, aiming]) {
      if (tokens.length < 2) continue;
      const { centre, size } = bounds(tokens.map((token) => this.position(token)), cell / 2);
      const zoom = Math.min(this.camera.fitting(size), TOUCHABLE_CELL / cell);
      if (zoom * cell >= LEGIBLE_CELL) return this.camera.look(centre, zoom);
    }
    this.findOwn();
  }

  findOwn() {
    this.camera.measure();
    const token = this.own ?? this.everyone.find((one) => one.hero);
    const zoom = Math.max(this.camera.zoom, TOUCHABLE_CELL / this.scene.grid.cell);
    if (token) this.camera.look(this.position(token), zoom);
  }
}

new Board(document.getElementById("map"));
