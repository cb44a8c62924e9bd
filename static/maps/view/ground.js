import { HEX_ROW_HEIGHT } from "../geometry.js";
import { Tiles } from "./tiles.js";

const BLANK_FLOOR = "#59606c";
const SMALLEST_DRAWN_CELL = 9;

function traceGrid(context, grid, from, to) {
  const flip = grid.kind === "hex_columns";
  const turned = (pair) => (flip ? [pair[1], pair[0]] : pair);
  const toCells = (point) => turned(point.map((value, axis) => (value - grid.offset[axis]) / grid.cell));
  const [[left, top], [right, bottom]] = [toCells(from), toCells(to)];
  const trace = (...points) =>
    points.forEach((point, index) => {
      const [x, y] = turned(point).map((value, axis) => value * grid.cell + grid.offset[axis]);
      context[index ? "lineTo" : "moveTo"](x, y);
    });

  if (grid.kind === "square") {
    for (let x = Math.ceil(left); x <= right; x++) trace([x, top], [x, bottom]);
    for (let y = Math.ceil(top); y <= bottom; y++) trace([left, y], [right, y]);
    return;
  }
  const side = HEX_ROW_HEIGHT / 1.5;
  for (let row = Math.floor(top / HEX_ROW_HEIGHT); row <= bottom / HEX_ROW_HEIGHT + 1; row++) {
    const y = row * HEX_ROW_HEIGHT;
    for (let x = Math.floor(left) - (row & 1) / 2; x <= right + 1; x++) {
      trace([x - 0.5, y + side / 2], [x - 0.5, y - side / 2], [x, y - side], [x + 0.5, y - side / 2]);
    }
  }
}

/** The canvas under the tokens: picture, grid and fog. */
export class Ground {
  revealed = null;
  // Called when more or less has been revealed.
  onRevealed = null;
  tiles = null;
  shade = document.createElement("canvas");

  constructor(board, canvas) {
    this.board = board;
    this.canvas = canvas;
  }

  get busy() {
    return Boolean(this.tiles?.loading) || (this.lit && !this.painter) || (this.board.scene.fog !== "off" && !this.revealed);
  }

  /** Whether there is light or darkness to paint. Most scenes have none, and never fetch the painter. */
  get lit() {
    const { scene, sight, glow, open_glow: openGlow } = this.board.state;
    return scene.lighting !== "bright" || Boolean(glow ?? openGlow) || Object.values(sight).some((view) => typeof view !== "string");
  }

  async update() {
    if (this.lit) {
      this.fetching ??= import("../light/painter.js").then(({ Painter }) => {
        this.painter = new Painter(this.board);
        this.board.redraw();
      }, () => (this.fetching = null)); // The next update tries again.
    }
    const { scene, revealed } = this.board.state;
    const key = `${scene.id} ${scene.picture?.id}`;
    if (this.key !== key) {
      this.key = key;
      this.tiles = scene.picture && new Tiles(this.board);
      this.revealed = this.text = null;
    }
    if (revealed === this.text) return;
    this.text = revealed;
    const decoded = revealed === null ? null : await (await import("./fog.js")).Revealed.decode(revealed, scene);
    if (this.text === revealed) this.revealed = decoded;
    if (this.board.scene) this.onRevealed?.();
    this.board.redraw();
  }

  draw() {
    const { camera, scene } = this.board;
    const density = Math.min(devicePixelRatio, 2);
    const context = this.cleared(this.canvas, density);
    const fogged = scene.fog !== "off";
    if ((fogged && !this.revealed) || (this.lit && !this.painter)) return;
    if (this.lit) context.fillRect(0, 0, this.canvas.width, this.canvas.height); // Blending needs an opaque ground.

    if (this.tiles) this.tiles.draw(context, density, fogged && !scene.gm ? this.revealed : null);
    this.inMapUnits(context, density);
    if (!this.tiles) {
      context.fillStyle = BLANK_FLOOR;
      context.fillRect(0, 0, ...scene.size);
    }
    if (scene.grid.kind !== "none" && scene.grid.cell * camera.zoom > SMALLEST_DRAWN_CELL) {
      const aligning = this.board.root.dataset.tool === "grid";
      context.beginPath();
      traceGrid(context, scene.grid, camera.toMap([0, 0]), camera.toMap(camera.size));
      context.lineWidth = 1 / camera.zoom;
      context.strokeStyle = aligning ? "#ff3df0" : "#00000038";
      context.stroke();
    }
    if (this.lit) this.painter.draw(context);
    if (fogged) this.drawFog(context, density);
    context.restore();
  }

  drawFog(context, density) {
    const { scene, state } = this.board;
    if (scene.fog === "sight" && (scene.gm ? Object.keys(state.sight).length : !this.lit)) {
      const shade = this.cleared(this.shade, density);
      this.inMapUnits(shade, density);
      shade.fillRect(0, 0, ...scene.size);
      shade.globalCompositeOperation = "destination-out";
      const outlines = (view) => (view.lights ? [view.seen, ...view.lights.map(({ path }) => path)] : [`M${view}Z`]);
      for (const outline of Object.values(state.sight).flatMap(outlines)) shade.fill(new Path2D(outline), "evenodd");
      shade.restore();
      context.save();
      context.resetTransform();
      context.globalAlpha = scene.gm ? (this.lit ? 0.1 : 0.2) : 0.55;
      context.drawImage(this.shade, 0, 0);
      context.restore();
    }
    const { cover, scale } = this.revealed;
    context.globalAlpha = scene.gm ? (this.lit ? 0.2 : 0.35) : 1;
    context.drawImage(cover, 0, 0, cover.width / scale, cover.height / scale);
  }

  cleared(canvas, density) {
    const [width, height] = this.board.camera.size.map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d");
    context.clearRect(0, 0, width, height);
    return context;
  }

  inMapUnits(context, density) {
    const { camera, scene } = this.board;
    context.save();
    context.scale(density, density);
    context.translate(...camera.toScreen([0, 0]));
    context.scale(camera.zoom, camera.zoom);
    context.beginPath();
    context.rect(0, 0, ...scene.size);
    context.clip();
  }
}
