/** A card on a board: an element that remembers where it is, so that moving it never has to ask the page. */

import { BACK, UNSEEN } from "../games/cards.js";
import { cardElement, paintCard } from "./card.js";

/** @import { Rect, Spot } from "./layout.js" */
/** @typedef {{ x: number, y: number }} Point */

/** Stacking levels, above those of cards at rest. */
const IN_FLIGHT = 400;
const IN_HAND = 800;
const TURN_MS = 230;
const GLIDE = "cubic-bezier(0.25, 0.7, 0.3, 1)";

export class Sprite {
  /** Where it rests, or will when it lands. @type {Spot | null} */
  spot = null;
  /** The corner of the pile whose element holds it. @type {Point} */
  #origin = { x: 0, y: 0 };
  #layer = 0;
  /** @type {{ from: Rect, animation: Animation } | null} */
  #flight = null;
  /** @type {Point | null} */
  #carriedTo = null;
  #takeOff = 0;

  /** @param {string} card @param {boolean} playable whether to give the element `data-card`
   * @param {boolean} [alternates]
   */
  constructor(card, playable, alternates) {
    this.element = cardElement(null, alternates);
    this.card = card;
    this.playable = playable;
  }

  get flying() {
    return this.#flight !== null;
  }

  /** Where it is seen at this moment. @returns {Rect | null} */
  get seenAt() {
    const { spot } = this;
    if (spot && this.#carriedTo) return { ...spot, ...this.#carriedTo };
    if (!spot || !this.#flight) return spot;
    const { from, animation } = this.#flight;
    const progress = animation.effect?.getComputedTiming().progress ?? 1;
    return { ...spot, x: from.x + (spot.x - from.x) * progress, y: from.y + (spot.y - from.y) * progress };
  }

  /**
   * Puts it in its place at once. A card in hand stays in hand.
   * @param {Spot} spot @param {Point} origin @param {number} layer
   * @returns {boolean} whether that is a new place
   */
  rest(spot, origin, layer) {
    const { element, card, spot: old } = this;
    if (element.dataset.face !== card || old?.look !== spot.look) {
      paintCard(element, card, spot.look);
      if (this.playable && card !== UNSEEN && card !== BACK) element.dataset.card = card;
      else delete element.dataset.card;
    }
    if (old?.h !== spot.h) element.style.height = `${spot.h}px`;
    if (!spot.buried) element.hidden = false;
    const moved = old?.x !== spot.x || old.y !== spot.y;
    const changedPile = origin.x !== this.#origin.x || origin.y !== this.#origin.y || layer !== this.#layer;
    this.spot = spot;
    this.#origin = origin;
    this.#layer = layer;
    if (moved || changedPile) this.#land();
    return moved;
  }

  /**
   * Shows it arriving from elsewhere.
   * @param {Rect} from
   * @param {{ delay?: number, order?: number, waitingLayer?: number, turn?: boolean }} how
   *   `order` lifts it above the piles, and above lower orders. `turn` starts it face down.
   * @param {() => void} onLanding
   */
  fly(from, { delay = 0, order, waitingLayer = this.#layer, turn = false }, onLanding) {
    const { element, spot } = this;
    if (!spot || this.#carriedTo) return;
    this.#land();
    element.hidden = false;
    const distance = Math.hypot(spot.x - from.x, spot.y - from.y) / spot.w;
    const duration = turn ? TURN_MS : Math.min(280, 120 + 45 * Math.sqrt(distance));
    const frames = [from, spot].map((end) => ({
      translate: this.#offset(end),
      ...(from.h !== spot.h && { height: `${end.h}px` }),
    }));
    const animation = element.animate(frames, { duration, delay, easing: GLIDE, fill: "backwards" });
    this.#flight = { from, animation };
    // A tool that aims at this element would hit the pile that it is passing.
    element.style.pointerEvents = "none";
    animation.onfinish = () => {
      if (this.#flight?.animation === animation) this.#land();
      onLanding();
    };
    if (order !== undefined) {
      const lift = () => element.style.setProperty("z-index", `${IN_FLIGHT + order}`);
      element.style.zIndex = `${waitingLayer}`;
      if (delay > 0) this.#takeOff = setTimeout(lift, delay);
      else lift();
    }
    if (turn) this.turn(delay);
  }

  /** Shows it turning face up. */
  turn(delay = 0) {
    const back = this.element.appendChild(cardElement(null));
    this.element.animate({ scale: ["1 1", "0.02 1.06", "1 1"] }, { duration: TURN_MS, delay });
    const untilEdgeOn = back.animate({ opacity: [1, 1] }, delay + TURN_MS / 2);
    untilEdgeOn.onfinish = () => back.remove();
  }

  /** @param {Point} point */
  carry(point) {
    const lifting = !this.#carriedTo;
    this.#carriedTo = point;
    if (lifting) this.#land();
    else this.#follow();
  }

  /** Lets go of it. @returns {Rect | null} where that was, if it was in hand */
  drop() {
    if (!this.#carriedTo) return null;
    const { seenAt } = this;
    this.#carriedTo = null;
    this.#land();
    return seenAt;
  }

  get layer() {
    return this.#layer;
  }

  #land() {
    const { element, spot } = this;
    clearTimeout(this.#takeOff);
    this.#flight?.animation.cancel();
    this.#flight = null;
    element.style.pointerEvents = "";
    element.classList.toggle("card-carried", this.#carriedTo !== null);
    element.style.zIndex = `${this.#layer + (this.#carriedTo ? IN_HAND : 0)}`;
    if (spot) element.style.translate = this.#offset(spot);
    this.#follow();
  }

  /** A change to `transform` alone goes straight to the compositor, with nothing to paint. */
  #follow() {
    const { spot } = this;
    const to = this.#carriedTo;
    this.element.style.transform = spot && to ? `translate(${to.x - spot.x}px, ${to.y - spot.y}px)` : "";
  }

  /** Whole pixels keep the edges crisp. @param {Point} point */
  #offset({ x, y }) {
    return `${Math.round(x) - Math.round(this.#origin.x)}px ${Math.round(y) - Math.round(this.#origin.y)}px`;
  }
}
