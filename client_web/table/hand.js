/** What the player is holding, and what becomes of it. The pointer and the keyboard both play through this. */

import { movableCount, obviousMove, plan, targets } from "../games/assist.js";
import { label, UNSEEN } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { because, cardsAt } from "../games/game.js";
import { CELLS, DRAW, FOUNDATION, moveOf, STOCK, SUIT_FOUNDATIONS } from "../games/moves.js";
import { prefersReducedMotion } from "../ui/prefs.js";

/** @import { Plan } from "../games/assist.js" */
/** @import { Position, Reason, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */
/** @import { BoardView } from "./board.js" */
/** @import { Sprite } from "./sprite.js" */

/**
 * @typedef {object} Referee what the hand asks about the game, and hands its moves to
 * @property {() => Position | null} position null while no move can be made
 * @property {(moves: Move[], meant: Move) => void} play `meant` is the one move that a shortcut stands for
 * @property {(reason: Reason) => void} refuse
 * @property {() => void} onRelease
 */

/** Cards go home to the foundations as a whole, though they come back from one suit's. @param {number} place */
export const groupOf = (place) => (SUIT_FOUNDATIONS.includes(place) ? FOUNDATION : place);

export class Hand {
  /** @type {{ source: number, count: number, sprites: Sprite[], carried: boolean } | null} */
  held = null;
  /** The ring on each place that takes the held cards. @type {Map<number, HTMLElement>} */
  targets = new Map();
  #variant;
  #view;
  #referee;

  /** @param {Variant} variant @param {BoardView} view @param {Referee} referee */
  constructor(variant, view, referee) {
    this.#variant = variant;
    this.#view = view;
    this.#referee = referee;
  }

  get position() {
    return this.#referee.position();
  }

  /** How many cards can be picked up together. @param {number} source */
  movableCount(source) {
    const { position } = this;
    return position ? movableCount(this.#variant, position, source) : 0;
  }

  /** Draws, or makes the obvious move. @param {number} source @returns {boolean} whether cards moved */
  tap(source, count = 1) {
    this.release();
    const { position } = this;
    if (!position) return false;
    if (source === STOCK) return this.#playOrRefuse(plan(this.#variant, position, DRAW), STOCK, 1);
    if (!this.#canLift(position, source, count)) return false;
    return this.#playOrRefuse(obviousMove(this.#variant, position, source, count), source, count);
  }

  /** @param {number} source @param {number} count @param {boolean} carried by the pointer, rather than selected */
  pickUp(source, count, carried) {
    this.release();
    const { position } = this;
    if (!position || !this.#canLift(position, source, count)) return false;
    this.held = { source, count, sprites: this.#view.sprites(source, count), carried };
    this.refresh();
    return true;
  }

  /** Whether putting the held cards down there would be no move. @param {number} place */
  goesBackAt(place) {
    const source = this.held?.source ?? place;
    return groupOf(place) === groupOf(source) || (CELLS.includes(source) && CELLS.includes(place));
  }

  /** @param {number} place */
  putDown(place) {
    const { held, position } = this;
    const target = groupOf(place);
    if (!held || !position || this.goesBackAt(place)) return this.release();
    const { source, count } = held;
    this.held = null;
    const move = moveOf(source, target, count);
    this.#playOrRefuse(plan(this.#variant, position, move), source, held.carried ? 0 : count, move);
    this.#letGo(held.sprites);
  }

  release() {
    const { held } = this;
    this.held = null;
    if (held) this.#letGo(held.sprites);
  }

  /** Lights the targets again after the position has changed, or lets go if the cards are no longer on top. */
  refresh() {
    const { held, position } = this;
    if (!held) return;
    const { source, count, sprites } = held;
    const onTop = this.#view.sprites(source, count);
    if (!position || sprites.some((sprite, i) => sprite !== onTop[i])) return this.release();
    this.#view.unmark();
    if (!held.carried) this.#view.mark("source", source, count);
    const places = targets(this.#variant, position, source, count);
    const suit = sprites[0].card[1];
    this.targets = new Map(places.map((place) => [place, this.#view.mark("target", place, 1, suit)]));
  }

  /** @param {Sprite[]} sprites */
  #letGo(sprites) {
    this.targets.clear();
    this.#view.unmark();
    this.#view.release(sprites);
    this.#referee.onRelease();
  }

  /** @param {Position} position @param {number} source @param {number} count */
  #canLift(position, source, count) {
    const card = cardsAt(position, source).at(-count);
    if (!card || card === UNSEEN) return false;
    if (count <= this.movableCount(source)) return true;
    const reason = because(
      rulesOf(this.#variant).alternates ? "cannot.covered.alternating" : "cannot.covered",
      { card: label(card) },
    );
    return this.#playOrRefuse({ reason }, source, count);
  }

  /** @param {Plan} plan @param {number} source @param {number} count the cards to shake if refused @param {Move} [meant] */
  #playOrRefuse({ moves, reason }, source, count, meant) {
    if (moves) {
      // A shortcut's last step lands on the target.
      this.#referee.play(moves, meant ?? moveOf(source, moves[moves.length - 1].target, count));
      return true;
    }
    this.#referee.refuse(reason);
    if (count === 0 || prefersReducedMotion()) return false;
    for (const { element } of this.#view.sprites(source, count)) {
      element.animate({ transform: [0, -6, 5, -3, 0].map((x) => `translateX(${x}%)`) }, 240);
    }
    return false;
  }
}
