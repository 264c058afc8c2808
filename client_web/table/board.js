/**
 * Shows a position. It knows no rules and takes no input: movement is the difference between two positions.
 *
 *   const view = new BoardView(container, variant)   fills `container`, which must have a size of its own
 *   view.show(board)                                 a protocol `board`; animates from the last one
 *   view.show(board, { animate: false })             jumps, as when scrubbing
 *   view.mark("source", place, count)                highlights the top cards of a pile; see games/moves.js for places
 *   view.markMove(move)                              highlights both ends of a parsed move
 *   view.unmark()                                    `show` also clears marks
 *   view.destroy()
 *
 * Options: `longest` is the pile length that cards are sized for (lower it to get larger cards on a small
 * board; longer piles still tighten to fit), and `label` names the picture for screen readers.
 * A card is one element, and only those that changed are touched.
 */

import { BACK, RANK, UNSEEN } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { cardsAt } from "../games/game.js";
import { CELLS, FOUNDATION, STOCK } from "../games/moves.js";
import { prefersReducedMotion } from "../ui/prefs.js";
import { element, h } from "../ui/render.js";
import { SUIT_PATHS } from "./art.js";
import { cardElement } from "./card.js";
import { around, arrange, measure } from "./layout.js";
import { Sprite } from "./sprite.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */
/** @import { Geometry, Pile, Rect } from "./layout.js" */

/** A card that has just joined a pile. @typedef {{ sprite: Sprite, from: Rect, layer: number, pile: Pile, fromStock: boolean }} Arrival */

/** An arrow that goes round. */
const TURN_OVER = "M0-8a9 9 0 1 0 9 9H6a6 6 0 1 1-6-6v3l6-4.5L0-11z";
const DEAL_MS = 450;
const LONGEST_PROCESSION_MS = 1500;

/** @param {HTMLElement} node @param {Rect} rect */
export function cover(node, { x, y, w, h }) {
  const [left, top, width, height] = [x, y, w, h].map((length) => `${Math.round(length)}px`);
  Object.assign(node.style, { left, top, width, height });
}

/** Whether a card that lies still can come to look like the other. @param {string} card @param {string} other */
const canBecome = (card, other) => card === other || card === UNSEEN || card === BACK || other === BACK;

export class BoardView {
  /** The piles as last laid out. @type {Pile[]} */
  piles = [];
  /** Called after every layout. */
  onLayout = () => {};

  /** @type {Map<string, { element: HTMLElement, sprites: Sprite[], box?: string }>} */
  #pileViews = new Map();
  /** @type {Map<HTMLElement, () => Rect>} */
  #marks = new Map();
  #stockCount = element("span", { class: "board-count" });
  #stockBack = cardElement(null);
  /** @type {Geometry | null} */
  #geometry = null;
  /** @type {Position | null} */
  #position = null;
  #dealing = false;
  #observer = new ResizeObserver(([{ contentRect }]) => this.#resize(contentRect));
  #variant;
  #longest;
  #playable;

  /**
   * @param {HTMLElement} container @param {Variant} variant
   * @param {{ longest?: number, label?: string, playable?: boolean }} [options]
   *   a `playable` board has `data-pile` and `data-card`, and is not a mere picture to a screen reader
   */
  constructor(container, variant, { longest = variant.depth + 12, label, playable = false } = {}) {
    this.#variant = variant;
    this.#longest = longest;
    this.#playable = playable;
    this.element = element("div", { class: "board", role: !playable && "img", "aria-label": label });
    this.#stockBack.append(this.#stockCount);
    container.append(this.element);
    this.#observer.observe(this.element);
  }

  /** @param {Position} position @param {{ animate?: boolean, deal?: boolean }} [options] */
  show(position, { animate = true, deal = false } = {}) {
    const first = this.#position === null;
    this.#position = position;
    this.#dealing ||= deal;
    this.unmark();
    if (first && this.#playable) this.#resize(this.element.getBoundingClientRect());
    else this.#draw(animate && !first);
  }

  /** The top `count` cards of a place, or its outline if it is empty. @param {number} place @returns {Rect} */
  rectOf(place, count = 1) {
    const piles = this.piles.filter((pile) => pile.place === place || pile.source === place);
    if (place === FOUNDATION) return around(piles.map((pile) => pile.zone));
    const [{ spots, box }] = piles;
    return spots.length > 0 ? around(spots.slice(-count)) : box;
  }

  /**
   * @param {"source" | "target" | "fault"} kind @param {number} where
   * @param {number} [count] @param {string} [suit] narrows the foundations to one suit's
   */
  mark(kind, where, count = 1, suit) {
    const ring = this.element.appendChild(element("div", { class: `board-mark board-${kind}` }));
    const suitZone = () => this.piles.find(({ name }) => where === FOUNDATION && name === `f${suit}0`)?.zone;
    const rect = () => suitZone() ?? this.rectOf(where, count);
    this.#marks.set(ring, rect);
    if (this.piles.length > 0) cover(ring, rect());
    return ring;
  }

  /** @param {Move} move @param {"source" | "fault"} [kind] */
  markMove({ source, target, count }, kind = "source") {
    this.mark(kind, source, count);
    const cards = this.#position && cardsAt(this.#position, source);
    if (source !== STOCK) this.mark("target", target, 1, cards?.at(-1)?.[1]);
  }

  unmark() {
    for (const ring of this.#marks.keys()) ring.remove();
    this.#marks.clear();
  }

  /** The top `count` cards of a place that moves start from. @param {number} place @param {number} count */
  sprites(place, count) {
    const pile = this.piles.find(({ source }) => source === place && place !== FOUNDATION);
    return this.#pileViews.get(pile?.name ?? "")?.sprites.slice(-count) ?? [];
  }

  /** Lets carried cards glide to wherever they now belong. @param {Sprite[]} sprites */
  release(sprites) {
    for (const [order, sprite] of sprites.entries()) {
      const from = sprite.drop();
      if (from && !prefersReducedMotion()) sprite.fly(from, { order }, () => this.#hideBuried());
    }
    this.#hideBuried();
  }

  destroy() {
    this.#observer.disconnect();
    this.element.remove();
  }

  /** @param {{ width: number, height: number }} size */
  #resize({ width, height }) {
    if (width === 0 || height === 0) return;
    const next = measure(this.#variant, width, height, this.#longest);
    if (this.piles.length > 0 && JSON.stringify(next) === JSON.stringify(this.#geometry)) return;
    this.#geometry = next;
    this.element.style.setProperty("--card-w", `${next.w}px`);
    this.#draw(false);
  }

  /** @param {boolean} animate */
  #draw(animate) {
    if (!this.#geometry || !this.#position) return;
    const dealing = this.#dealing;
    const moving = (animate || dealing) && !prefersReducedMotion() && !document.hidden;
    this.#dealing = false;
    this.piles = arrange(this.#variant, this.#geometry, this.#position);
    const loose = this.piles.flatMap((pile) => this.#takeOff(pile));
    const arrivals = this.piles.flatMap((pile) => this.#layOut(pile, loose, moving));
    for (const sprite of loose) sprite.element.remove();
    if (moving) this.#animate(arrivals, dealing);

    this.#stockCount.textContent = `${this.#position.stock}`;
    this.#stockBack.hidden = this.#position.stock === 0;
    const turnsOver = rulesOf(this.#variant).redeals && this.#position.waste.length > 0;
    this.element.classList.toggle("board-turns-over", Boolean(turnsOver));
    for (const [ring, rect] of this.#marks) cover(ring, rect());
    this.#hideBuried();
    this.onLayout();
  }

  /** Takes off the cards that no longer belong to a pile. @param {Pile} pile */
  #takeOff(pile) {
    const { sprites } = this.#pileView(pile);
    const kept = sprites.findIndex(
      ({ card }, i) => i >= pile.cards.length || !canBecome(card, pile.cards[i]),
    );
    return kept < 0 ? [] : sprites.splice(kept);
  }

  /**
   * Lays a pile out, taking the cards that it lacks from `loose`, or else from the stock.
   * @param {Pile} pile @param {Sprite[]} loose @param {boolean} moving
   */
  #layOut(pile, loose, moving) {
    const { element: parent, sprites } = this.#pileView(pile);
    const { alternates } = rulesOf(this.#variant);
    // A suit's foundations overlap, each above the one before.
    const base = pile.place === FOUNDATION ? 1 + 13 * Number(pile.name[2]) : 1;
    /** @type {Arrival[]} */
    const arrivals = [];
    for (const [i, card] of pile.cards.entries()) {
      const arriving = i === sprites.length;
      if (arriving) {
        const found = loose.findIndex((sprite) => sprite.card === card);
        sprites.push(found < 0 ? new Sprite(card, this.#playable, alternates) : loose.splice(found, 1)[0]);
        parent.append(sprites[i].element);
      }
      const sprite = sprites[i];
      const { seenAt, layer } = sprite;
      const turnsUp = sprite.card === BACK && card !== BACK;
      sprite.card = card;
      const moved = sprite.rest(pile.spots[i], pile.box, base + i);
      if (moving && turnsUp) sprite.turn();
      if (!moving || !moved) continue;
      if (arriving)
        arrivals.push({ sprite, from: seenAt ?? this.piles[0].box, layer, pile, fromStock: !seenAt });
      else if (seenAt) sprite.fly(seenAt, {}, () => this.#hideBuried());
    }
    return arrivals;
  }

  /** Cards are dealt row by row, and go home in procession, lowest first.
   * @param {Arrival[]} arrivals @param {boolean} dealing
   */
  #animate(arrivals, dealing) {
    const homing = arrivals.filter(({ pile }) => pile.place === FOUNDATION);
    const queue = dealing
      ? arrivals.toSorted((one, other) => one.sprite.layer - other.sprite.layer)
      : homing.sort((one, other) => RANK[one.sprite.card] - RANK[other.sprite.card]);
    const pause = dealing ? DEAL_MS / queue.length : Math.min(70, LONGEST_PROCESSION_MS / queue.length);
    for (const [index, arrival] of arrivals.entries()) {
      const { sprite, from, layer, fromStock } = arrival;
      const turn = queue.indexOf(arrival);
      const order = turn < 0 ? index : turn;
      const how = {
        order,
        delay: Math.max(0, turn) * pause,
        waitingLayer: layer,
        turn: fromStock && !dealing,
      };
      sprite.fly(from, how, () => this.#hideBuried());
    }
  }

  /** Once nothing is in the air, stops painting the cards that cannot be seen. */
  #hideBuried() {
    const sprites = [...this.#pileViews.values()].flatMap((pileView) => pileView.sprites);
    if (sprites.some((sprite) => sprite.flying)) return;
    for (const sprite of sprites) if (sprite.spot?.buried) sprite.element.hidden ||= true;
  }

  /** The pile's element, made on first use and moved into place. @param {Pile} pile */
  #pileView(pile) {
    const pileView = this.#pileViews.get(pile.name) ?? { element: this.#createPile(pile), sprites: [] };
    this.#pileViews.set(pile.name, pileView);
    const box = JSON.stringify(pile.box);
    if (pileView.box !== box) cover(pileView.element, pile.box);
    pileView.box = box;
    return pileView;
  }

  /** @param {Pile} pile */
  #createPile({ name, place }) {
    const home = place === FOUNDATION;
    const kind = home ? "foundation" : CELLS.includes(place) ? "cell" : place < 0 ? name : "column";
    const outline = element(
      "div",
      {
        class: `board-pile board-${kind}`,
        "data-pile": this.#playable && (home ? "f" : name),
        "aria-hidden": true,
      },
      home && h("svg", { viewBox: "-11 -11 22 22" }, h("path", { d: SUIT_PATHS[name[1]] })),
      place === STOCK && [
        h("svg", { viewBox: "-11 -11 22 22" }, h("path", { d: TURN_OVER })),
        this.#stockBack,
      ],
    );
    return this.element.appendChild(outline);
  }
}
