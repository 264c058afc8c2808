/** Taps and drags, by mouse, finger or pen. They are matched to where cards belong, so animation never gets in the way. */

import { BACK } from "../games/cards.js";
import { FOUNDATION, STOCK, WASTE } from "../games/moves.js";
import { groupOf } from "./hand.js";
import { contains, overlap } from "./layout.js";

/** @import { BoardView } from "./board.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Point, Sprite } from "./sprite.js" */

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Point} start
 * @property {number} time
 * @property {number} place
 * @property {number} count the cards from the pressed one up; 0 on the felt
 * @property {Sprite | undefined} sprite the pressed card
 * @property {boolean} repeat whether it is the second half of a double click
 * @property {Point[] | null} grips once dragging, where each card was when pressed
 */

const MOUSE_SLOP_PX = 3;
const FINGER_SLOP_PX = 7;
/** A hurried tap can slide a little. */
const HURRIED = { ms: 220, px: 16 };
const DOUBLE_TAP = { ms: 300, px: 16 };
/** The share of a card that must be over a legal place to drop there. */
const LEAST_OVERLAP = 0.15;

/** @param {Point} one @param {Point} other */
const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

export class PointerInput {
  /** @type {Press | null} */
  #press = null;
  /** The last tap, if it moved a card. @type {Press | null} */
  #lastPlay = null;
  /** The board's corner in the window. @type {Point} */
  #origin = { x: 0, y: 0 };
  #view;
  #hand;
  #showWaste;

  /** @param {BoardView} view @param {Hand} hand @param {() => void} showWaste */
  constructor(view, hand, showWaste) {
    this.#view = view;
    this.#hand = hand;
    this.#showWaste = showWaste;
    const { element } = view;
    element.addEventListener("pointerdown", (event) => this.#down(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => this.#up(event));
    element.addEventListener("lostpointercapture", (event) => this.#cancel(event));
    element.addEventListener("contextmenu", (event) => this.#select(event));
    // The browser would take a flick for a fling, and spend the next tap on stopping it.
    element.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), {
      passive: false,
    });
    // A tap is followed by a mouse's events, which would land on the dialog that the tap has just opened.
    element.addEventListener("touchend", (event) => {
      if (event.cancelable && document.querySelector("dialog[open]")) event.preventDefault();
    });
    // Only `mousedown` counts clicks, by the player's own double-click speed.
    element.addEventListener("mousedown", ({ detail }) => {
      if (this.#press && this.#lastPlay) this.#press.repeat = detail > 0 && detail % 2 === 0;
    });
    // Assistive tools and scripts click an element without pressing it.
    element.addEventListener("click", (event) => {
      if (event.isTrusted || !(event.target instanceof Element) || event.target.closest("button")) return;
      const { x, y, width } = event.target.getBoundingClientRect();
      this.#origin = element.getBoundingClientRect();
      const hit = this.#hit(this.#point({ clientX: x + width - 2, clientY: y + 2 }));
      if (hit) this.#tap(hit.place, hit.count);
    });
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.button !== 0 || target.closest("button")) return;
    this.#origin = this.#view.element.getBoundingClientRect();
    const start = this.#point(event);
    const hit = this.#hit(start);
    // The stock answers to the press itself, and to a second finger, so that fast draws all count.
    if (hit?.place === STOCK) {
      this.#lastPlay = null;
      this.#hand.tap(STOCK);
      return;
    }
    if (this.#press) return;
    if (!hit) return this.#hand.release();

    const last = this.#lastPlay;
    const soon = last && event.timeStamp - last.time < DOUBLE_TAP.ms;
    const repeat = event.pointerType !== "mouse" && !!soon && distance(start, last.start) < DOUBLE_TAP.px;
    const [sprite] = this.#view.sprites(hit.place, hit.count);
    const { pointerId: pointer, timeStamp: time } = event;
    this.#press = { ...hit, pointer, start, time, sprite, repeat, grips: null };
    this.#view.element.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    const point = this.#point(event);
    if (!press.grips) {
      const slop = event.pointerType === "mouse" ? MOUSE_SLOP_PX : FINGER_SLOP_PX;
      if (distance(point, press.start) <= slop || !this.#lift(press)) return;
    }
    const [dx, dy] = [point.x - press.start.x, point.y - press.start.y];
    for (const [i, { x, y }] of (press.grips ?? []).entries()) {
      this.#hand.held?.sprites[i]?.carry({ x: x + dx, y: y + dy });
    }
    const aimed = this.#dropPlace(point);
    for (const [place, ring] of this.#hand.targets) ring.classList.toggle("board-aimed", place === aimed);
  }

  /** @param {Press} press */
  #lift(press) {
    if (press.count === 0 || (press.place === WASTE && press.count > 1)) return false;
    if (this.#stale(press) || !this.#hand.pickUp(press.place, press.count, true)) {
      this.#press = null;
      return false;
    }
    press.grips = this.#hand.held?.sprites.map((sprite) => sprite.spot ?? press.start) ?? null;
    return true;
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.#press = null;
    this.#lastPlay = null;
    const point = this.#point(event);
    const target = press.grips ? this.#dropPlace(point) : null;
    const slid = distance(point, press.start) >= HURRIED.px;
    if (press.grips) {
      if (!this.#hand.held) return;
      if (target !== null && target !== groupOf(press.place)) return this.#hand.putDown(target);
      this.#hand.release();
      if (event.timeStamp - press.time > HURRIED.ms) return;
    }
    if (slid || press.repeat || this.#stale(press)) return;
    if (this.#tap(press.place, press.count)) this.#lastPlay = { ...press, time: event.timeStamp };
  }

  /** Whether the pressed card has gone since, as by auto-play. The one beneath was not meant. @param {Press} press */
  #stale({ place, count, sprite }) {
    return this.#view.sprites(place, count)[0] !== sprite;
  }

  /** @param {number} place @param {number} count @returns {boolean} whether cards moved */
  #tap(place, count) {
    if (this.#hand.held) this.#hand.putDown(place);
    else if (place === WASTE && count > 1) this.#showWaste();
    // A card comes back from home only if it is picked up, since a stray tap there would cost one.
    else if (groupOf(place) !== FOUNDATION && (count > 0 || place === STOCK))
      return this.#hand.tap(place, count || 1);
    return false;
  }

  /** @param {PointerEvent} event */
  #cancel(event) {
    if (this.#press?.pointer !== event.pointerId || event.target !== this.#view.element) return;
    this.#press = null;
    this.#hand.release();
  }

  /** A right click or a long press picks cards up, for a tap to put down. @param {MouseEvent} event */
  #select(event) {
    event.preventDefault();
    if (this.#press?.grips) return;
    this.#origin = this.#view.element.getBoundingClientRect();
    const hit = this.#hit(this.#point(event));
    if (!hit?.count || hit.count > this.#hand.movableCount(hit.place)) return;
    if (this.#hand.pickUp(hit.place, hit.count, false) && this.#press) this.#press.repeat = true;
  }

  /** @param {{ clientX: number, clientY: number }} event @returns {Point} */
  #point({ clientX, clientY }) {
    return { x: clientX - this.#origin.x, y: clientY - this.#origin.y };
  }

  /** The gaps between piles count as part of the nearest. @param {Point} point */
  #hit({ x, y }) {
    const pile = this.#view.piles.find(({ zone }) => contains(zone, x, y));
    if (!pile) return null;
    const { source: place, spots, zone } = pile;
    const index = spots.findLastIndex((spot) =>
      contains(place >= 0 ? { ...spot, x: zone.x, w: zone.w } : spot, x, y),
    );
    const isLiftable = index >= 0 && place !== FOUNDATION && pile.cards[index] !== BACK;
    return { place, count: isLiftable ? spots.length - index : 0 };
  }

  /**
   * A legal place under the pointer, or else the legal one that the card covers most, unless it is mostly
   * back where it came from. Failing those, whatever is under the pointer, which will say why not.
   * @param {Point} point
   */
  #dropPlace(point) {
    const { held, targets } = this.#hand;
    const card = held?.sprites[0].seenAt;
    if (!held || !card) return null;
    const home = { place: FOUNDATION, zone: this.#view.rectOf(FOUNDATION) };
    const zones = [home, ...this.#view.piles.filter(({ place }) => place !== FOUNDATION)];
    const under = zones.find(({ zone }) => contains(zone, point.x, point.y))?.place ?? null;
    if (under !== null && targets.has(under)) return under;
    const [best] = zones
      .filter(({ place }) => targets.has(place) || place === groupOf(held.source))
      .map(({ place, zone }) => ({ place, share: overlap(card, zone) / (card.w * card.h) }))
      .sort((one, other) => other.share - one.share);
    const missed = best.place === groupOf(held.source) && under !== null;
    return best.share >= LEAST_OVERLAP && !missed ? best.place : under;
  }
}
