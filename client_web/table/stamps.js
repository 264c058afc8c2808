/** The cards and the outlines of piles as ready-made pixels, for sketch.js. They follow cards.css. */

import { DECK } from "../games/cards.js";
import { prefs } from "../ui/prefs.js";
import { faceSvg, inksFor, SUIT_PATHS } from "./art.js";

/** @import { Inks, Look } from "./art.js" */

/** Rows of pixels. The outermost `rim` of them lie outside the shape that it shows.
 * @typedef {{ pixels: Int32Array, width: number, height: number, rim: number }} Stamp
 */

/** The looks of a small card. @type {Look[]} */
const LOOKS = ["compact", "compact-edge", "strip", "tight"];
/** In card widths. */
export const CORNER = 0.08;
/** A wall has two sizes of card, and a phone that is turned two more. */
const SETS_KEPT = 4;

/** The one used longest ago first. @type {Map<string, Stamps>} */
const sets = new Map();

/**
 * The stamps for cards of this size, in today's colours. The first call starts to make them.
 * @param {{ w: number, h: number }} size @param {number} scale device pixels to a CSS pixel
 * @param {boolean} [alternates]
 * @returns {Stamps | null} null until they are made
 */
export function stampsFor({ w, h }, scale, alternates) {
  const inks = inksFor(prefs.get("fourColour"), alternates);
  const key = [w, scale, document.documentElement.dataset.theme, inks].join();
  const stamps = sets.get(key) ?? new Stamps(w, h, scale, inks);
  sets.delete(key);
  sets.set(key, stamps);
  if (sets.size > SETS_KEPT) sets.delete([...sets.keys()][0]);
  return stamps.ready ? stamps : null;
}

/** @param {number} width @param {number} height @param {(pen: CanvasRenderingContext2D) => void} draw */
function pixelsOf(width, height, draw) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  draw(pen);
  return new Int32Array(pen.getImageData(0, 0, width, height).data.buffer);
}

export class Stamps {
  ready = false;

  /** @type {Record<string, Record<string, Stamp>>} */
  #faces = {};
  /** @type {Map<string, Stamp>} */
  #others = new Map();
  #paper;
  #back;
  #font;
  #scale;
  #width;
  #height;

  /** @param {number} w @param {number} h @param {number} scale @param {Inks} inks */
  constructor(w, h, scale, inks) {
    const style = getComputedStyle(document.documentElement);
    this.#paper = style.getPropertyValue("--card-paper");
    this.#back = style.getPropertyValue("--card-back");
    this.#font = style.getPropertyValue("--font");
    this.#scale = scale;
    this.#width = Math.round(w * scale);
    this.#height = Math.round(h * scale);
    Promise.all(LOOKS.map((look) => this.#makeFaces(look, inks))).then(() => {
      this.ready = true;
    });
  }

  /** @param {string} card @param {Look} look */
  face(card, look) {
    return this.#faces[look][card];
  }

  /** The back of a card, with the stock's count on it. @param {number} [count] */
  back(count) {
    const [w, h] = [this.#width, this.#height];
    return this.#once(`back ${count}`, w, h, (pen) => {
      this.#fill(pen, this.#paper, 0, 0, w, h);
      this.#fill(pen, this.#back, 0.055 * w, 0.055 * w, 0.89 * w, h - 0.11 * w);
      // The threads are too fine to tell apart, and only tint it: the less, the wider the card.
      const tint = `rgb(243 202 116 / ${Math.min(0.3, (5.5 * this.#scale) / w)})`;
      this.#fill(pen, tint, 0.055 * w, 0.055 * w, 0.89 * w, h - 0.11 * w);
      if (count === undefined) return;
      pen.beginPath();
      pen.arc(w / 2, h / 2, 0.28 * w, 0, 2 * Math.PI);
      Object.assign(pen, { fillStyle: this.#back, strokeStyle: "rgb(243 202 116 / 0.8)" });
      pen.lineWidth = 2 * this.#scale;
      pen.stroke();
      pen.fill();
      Object.assign(pen, { fillStyle: "#fff6df", textAlign: "center", textBaseline: "middle" });
      pen.font = `600 ${0.26 * w}px ${this.#font}`;
      pen.fillText(`${count}`, w / 2, h / 2);
    });
  }

  /** An empty pile. @param {{ w: number, h: number }} box @param {string} [suit] of a foundation */
  outline(box, suit) {
    const [w, h] = [box.w, box.h].map((length) => Math.max(1, Math.round(Math.round(length) * this.#scale)));
    return this.#once(`outline ${w} ${h} ${suit}`, w, h, (pen) => {
      this.#fill(pen, "rgb(0 0 0 / 0.14)", 0, 0, w, h);
      pen.clip();
      Object.assign(pen, { strokeStyle: "rgb(255 255 255 / 0.16)", lineWidth: 2 * this.#scale });
      pen.stroke();
      if (!suit) return;
      const size = Math.min(0.7 * w, 0.7 * h, 0.44 * this.#width) / 22;
      pen.setTransform(size, 0, 0, size, w / 2, h / 2);
      pen.fillStyle = "rgb(255 255 255 / 0.22)";
      pen.fill(new Path2D(SUIT_PATHS[suit]));
    });
  }

  /** The whole deck is one picture, card under card, as 52 would take far longer to load. @param {Look} look @param {Inks} inks */
  async #makeFaces(look, inks) {
    const [w, h, rim] = [this.#width, this.#height, Math.ceil(this.#scale / 2)];
    const [width, height] = [w + 2 * rim, h + 2 * rim];
    const faces = DECK.map((card, row) =>
      faceSvg(card, look, inks).replace(
        "<svg",
        `<svg x="${rim}" y="${row * height + rim}" width="${w}" height="${1.4 * w}"`,
      ),
    );
    const sheet = new Image();
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${DECK.length * height}">${faces.join("")}</svg>`;
    sheet.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    await new Promise((loaded) => sheet.addEventListener("load", loaded));
    const pixels = pixelsOf(width, DECK.length * height, (pen) => {
      for (const row of DECK.keys()) {
        this.#fill(pen, "rgb(40 30 10 / 0.28)", 0, row * height, width, height);
        this.#fill(pen, this.#paper, rim, row * height + rim, w, h);
      }
      pen.drawImage(sheet, 0, 0);
    });
    const area = width * height;
    this.#faces[look] = Object.fromEntries(
      DECK.map((card, row) => [
        card,
        { pixels: pixels.subarray(row * area, (row + 1) * area), width, height, rim },
      ]),
    );
  }

  /** @param {string} key @param {number} width @param {number} height @param {(pen: CanvasRenderingContext2D) => void} draw */
  #once(key, width, height, draw) {
    const stamp = this.#others.get(key) ?? { pixels: pixelsOf(width, height, draw), width, height, rim: 0 };
    this.#others.set(key, stamp);
    return stamp;
  }

  /** A rectangle with a card's corners. @param {CanvasRenderingContext2D} pen @param {string} colour @param {[number, number, number, number]} rect */
  #fill(pen, colour, ...rect) {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(...rect, CORNER * this.#width);
    pen.fill();
  }
}
