import { clamp, minus, plus, times } from "../geometry.js";

const CLOSEST_CELL = 320;
const LEAST_ROOM = 100;

/** Which part of the map is on screen. `zoom` is screen pixels for each map unit. */
export class Camera {
  centre = [0, 0];
  zoom = 40;
  size = [0, 0];
  // The part of the screen that no control covers. `centre` is the spot at its middle.
  clear = [0, 0];
  middle = [0, 0];
  // Whether the whole map is in view, as `fit` left it.
  fitted = false;
  // Whether the view is still the one that the scene opened with.
  untouched = false;

  constructor(board) {
    this.board = board;
  }

  /** The page says what its controls cover with the stage's scroll-padding. Nothing moves on screen. */
  measure() {
    const style = getComputedStyle(this.board.stage);
    const [top, right, bottom, left] = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style[`scrollPadding${side}`]) || 0);
    this.clear = minus(this.size, [left + right, top + bottom]).map((length) => Math.max(length, LEAST_ROOM));
    const middle = plus([left, top], times(this.clear, 0.5));
    this.centre = this.toMap(middle);
    this.middle = middle;
  }

  resize(size) {
    const { centre } = this;
    this.size = size;
    this.measure();
    this.centre = centre;
  }

  toMap(screen) {
    return plus(this.centre, times(minus(screen, this.middle), 1 / this.zoom));
  }

  toScreen(point) {
    return plus(times(minus(point, this.centre), this.zoom), this.middle);
  }

  fitting([width, height] = this.board.scene.size) {
    return Math.min(this.clear[0] / width, this.clear[1] / height) * 0.94;
  }

  look(centre, zoom = this.zoom) {
    this.fitted = this.untouched = false;
    this.zoom = this.allowed(zoom);
    this.centre = centre.map((value, axis) => clamp(value, 0, this.board.scene.size[axis]));
    this.board.redraw({ ground: false });
  }

  allowed(zoom) {
    return clamp(zoom, this.fitting() / 2, Math.max(this.fitting(), CLOSEST_CELL / this.board.scene.grid.cell));
  }

  fit() {
    this.measure();
    this.look(times(this.board.scene.size, 0.5), this.fitting());
    this.fitted = true;
  }

  pan(pixels) {
    this.look(minus(this.centre, times(pixels, 1 / this.zoom)));
  }

  /** Zoom so that the spot under `screen` stays where it is. */
  zoomBy(factor, screen = this.middle) {
    const anchor = this.toMap(screen);
    const zoom = this.allowed(this.zoom * factor);
    this.look(plus(anchor, times(minus(this.centre, anchor), this.zoom / zoom)), zoom);
  }

  follow(point) {
    this.measure();
    const screen = this.toScreen(point);
    const inside = screen.map((value, axis) => {
      const reach = this.clear[axis] / 2 - Math.min(90, this.clear[axis] / 3);
      return clamp(value, this.middle[axis] - reach, this.middle[axis] + reach);
    });
    this.pan(minus(inside, screen));
  }
}
