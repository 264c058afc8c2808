/**
 * A position as pixels on a canvas, laid out as board.js does it. It stands in for a board whose cards change faster
 * than a browser can move so many elements. Nothing in it glides, and it takes only small cards.
 *
 * The pixels are copied by hand, since a wall of boards has 3,000 cards and a call of `drawImage` costs more than
 * the few rows that show of most.
 */

import { BACK } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { FOUNDATION, STOCK } from "../games/moves.js";
import { element } from "../ui/render.js";
import { arrange, measure } from "./layout.js";
import { CORNER, stampsFor } from "./stamps.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { Geometry, Pile, Rect } from "./layout.js" */
/** @import { Stamp, Stamps } from "./stamps.js" */

/** A sharper picture is not worth its pixels while it moves. */
const FINEST_SCALE = 2;

/** One pixel over another. Each is alpha, blue, green and red, from the top byte down. @param {number} top @param {number} under */
function over(top, under) {
  const alpha = top >>> 24;
  const showing = ((under >>> 24) * (255 - alpha)) >> 8;
  if (showing === 0) return top;
  const share = ((alpha << 8) / (alpha + showing)) | 0;
  const redBlue = ((top & 0xff00ff) * share + (under & 0xff00ff) * (256 - share)) >>> 8;
  const green = ((top & 0xff00) * share + (under & 0xff00) * (256 - share)) >>> 8;
  return ((alpha + showing) << 24) | (redBlue & 0xff00ff) | (green & 0xff00);
}

export class Sketch {
  element = element("canvas", { class: "sketch", "aria-hidden": true });

  #pen = /** @type {CanvasRenderingContext2D} */ (
    this.element.getContext("2d", { willReadFrequently: true })
  );
  #image = new ImageData(1, 1);
  #pixels = new Int32Array(1);
  #scale = 1;
  /** Null while there is no space, or the cards are large. @type {Geometry | null} */
  #geometry = null;
  /** @type {Position | null} */
  #position = null;
  #observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
  #variant;
  #longest;

  /** @param {HTMLElement} container @param {Variant} variant @param {number} longest as for a `BoardView` */
  constructor(container, variant, longest) {
    this.#variant = variant;
    this.#longest = longest;
    container.append(this.element);
    this.#observer.observe(container);
  }

  /** @param {Position} position @returns {boolean} whether it could */
  show(position) {
    const geometry = this.#geometry;
    const stamps = geometry && stampsFor(geometry, this.#scale, rulesOf(this.#variant).alternates);
    if (!stamps) return false;
    this.#position = position;
    this.#pixels.fill(0);
    for (const pile of arrange(this.#variant, geometry, position)) {
      if (pile.place === STOCK && position.stock > 0) this.#press(stamps.back(position.stock), pile.box);
      else this.#drawPile(stamps, pile);
    }
    this.#pen.putImageData(this.#image, 0, 0);
    return true;
  }

  destroy() {
    this.#observer.disconnect();
    this.element.remove();
  }

  /** @param {{ width: number, height: number }} size */
  #resize({ width, height }) {
    const geometry = measure(this.#variant, width, height, this.#longest);
    this.#geometry = width >= 1 && height >= 1 && geometry.look === "compact" ? geometry : null;
    if (!this.#geometry) return;
    this.#scale = Math.min(devicePixelRatio, FINEST_SCALE);
    const [across, down] = [width, height].map((length) => Math.ceil(length * this.#scale));
    Object.assign(this.element, { width: across, height: down });
    this.element.style.width = `${across / this.#scale}px`;
    this.#image = new ImageData(across, down);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    // They are then ready before they are needed.
    stampsFor(geometry, this.#scale, rulesOf(this.#variant).alternates);
    if (this.#position) this.show(this.#position);
  }

  /** @param {Stamps} stamps @param {Pile} pile */
  #drawPile(stamps, { name, place, box, cards, spots }) {
    if (cards.length === 0) this.#press(stamps.outline(box, place === FOUNDATION ? name[1] : undefined), box);
    spots.forEach((spot, index) => {
      if (spot.buried) return;
      // The next card covers the rest, but for what shows at its corners.
      const below = (spots[index + 1]?.y ?? spot.y) - spot.y;
      const shown = below > 0 ? Math.min(spot.h, below + CORNER * spot.w + 1) : spot.h;
      this.#press(cards[index] === BACK ? stamps.back() : stamps.face(cards[index], spot.look), spot, shown);
    });
  }

  /** @param {Stamp} stamp @param {Rect} rect @param {number} shown how much of its height */
  #press({ pixels, width, height, rim }, rect, shown = rect.h) {
    const [canvas, scale, { width: across, height: down }] = [this.#pixels, this.#scale, this.#image];
    const left = Math.max(0, Math.round(Math.round(rect.x) * scale) - rim);
    const top = Math.max(0, Math.round(Math.round(rect.y) * scale) - rim);
    const rows = Math.min(height, Math.round(shown * scale) + 2 * rim, down - top);
    const columns = Math.min(width, across - left);
    for (let row = 0; row < rows; row++) {
      const [from, to] = [row * width, (top + row) * across + left];
      for (let column = 0; column < columns; column++) {
        const pixel = pixels[from + column];
        canvas[to + column] = pixel >>> 24 === 255 ? pixel : over(pixel, canvas[to + column]);
      }
    }
  }
}
