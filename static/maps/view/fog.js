// The revealed ground, decoded from the server's bitmap. It only shapes the look: what lies under
// the fog was never sent.

// A revealed dot's cover, by how many of its four neighbours are revealed.
const FADE = [255, 255, 215, 130, 0];
const [OPAQUE] = new Uint32Array(Uint8Array.of(0, 0, 0, 255).buffer);

async function inflate(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  if (!self.DecompressionStream) { // Before Safari 16.4.
    await import("../../vendor/fflate/fflate.min.js");
    return fflate.unzlibSync(bytes);
  }
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Nearly every byte is all hidden or all revealed. */
function unpack(packed, count) {
  const dots = new Uint8Array(count);
  for (let at = 0; at < packed.length; at++) {
    const byte = packed[at];
    if (byte === 255) {
      const first = at;
      while (packed[at + 1] === 255) at++;
      dots.fill(1, first * 8, at * 8 + 8);
    } else if (byte) {
      for (let bit = 0; bit < 8; bit++) dots[at * 8 + bit] = (byte >> (7 - bit)) & 1;
    }
  }
  return dots;
}

export class Revealed {
  static async decode(text, scene) {
    return new Revealed(text ? await inflate(text) : [], scene);
  }

  constructor(packed, scene) {
    this.scale = scene.dots;
    [this.columns, this.rows] = scene.size.map((side) => Math.ceil(side * this.scale));
    this.dots = unpack(packed, this.columns * this.rows);
    this.prints = new Map();
    this.cover = this.drawCover();
  }

  /** Opaque over hidden ground, fading inwards so that the steps of the bitmap do not show. */
  drawCover() {
    const { dots, columns, rows } = this;
    const image = new ImageData(columns, rows);
    const { data } = image;
    new Uint32Array(data.buffer).fill(OPAQUE);
    // Only revealed dots are visited. Beyond the map's edge counts as revealed.
    for (let at = dots.indexOf(1); at >= 0; at = dots[at + 1] ? at + 1 : dots.indexOf(1, at + 1)) {
      const x = at % columns;
      const across = (x ? dots[at - 1] : 1) + (x < columns - 1 ? dots[at + 1] : 1);
      const down = (at >= columns ? dots[at - columns] : 1) + (at + columns < dots.length ? dots[at + columns] : 1);
      data[at * 4 + 3] = FADE[across + down];
    }
    const canvas = Object.assign(document.createElement("canvas"), { width: columns, height: rows });
    canvas.getContext("2d").putImageData(image, 0, 0);
    return canvas;
  }

  /** A number that changes when the fog over a rectangle does, and is 0 when nothing there shows. */
  fingerprint(box) {
    const key = String(box);
    if (!this.prints.has(key)) {
      const [left, top] = box.slice(0, 2).map((value) => Math.floor(value * this.scale));
      const right = Math.min(this.columns, Math.ceil(box[2] * this.scale));
      const bottom = Math.min(this.rows, Math.ceil(box[3] * this.scale));
      let print = 0;
      for (let y = top; y < bottom; y++) {
        for (let at = y * this.columns + left; at < y * this.columns + right; at++) {
          if (this.dots[at]) print = (Math.imul(print, 16777619) ^ (at + 1)) >>> 0;
        }
      }
      this.prints.set(key, print);
    }
    return this.prints.get(key);
  }
}
