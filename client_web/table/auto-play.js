/** Decides when safe cards go home by themselves: only after a move of the player's, and never against an undo. */

import { isSafe, safeMoves } from "../games/assist.js";
import { cardsAt, sources } from "../games/game.js";
import { SUIT_FOUNDATIONS } from "../games/moves.js";
import { prefs } from "../ui/prefs.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

export class AutoPlay {
  /** @type {"idle" | "undone" | "armed"} */
  #mode = "idle";
  /** Cards that an undo left on the table, or that came back from home. They stay until the player moves them.
   * @type {{ place: number, index: number, card: string }[]} */
  #spared = [];
  /** Whether the latest actions were a move of the player's, and any that followed it. */
  #afterMove = false;
  /** The actions that followed a player's move unasked, each by how many undos there were before it. @type {Set<number>} */
  #followUps = new Set();
  #variant;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
  }

  /** @param {Position} position as it was before the player's move @param {Move} move */
  playerMoved(position, { source, target }) {
    if (this.#mode === "undone") {
      this.#spared = sources(position)
        .filter((place) => isSafe(this.#variant, position, place))
        .map((place) => ({ place, index: cardsAt(position, place).length - 1 }))
        .map(({ place, index }) => ({ place, index, card: cardsAt(position, place)[index] }));
    }
    if (SUIT_FOUNDATIONS.includes(source)) {
      const card = cardsAt(position, source).at(-1) ?? "";
      this.#spared.push({ place: target, index: position.tableau[target].length, card });
    }
    this.#mode = "armed";
  }

  /** Notes an action that is about to be made. @param {"player" | "auto-play"} by @param {number} undoable before it */
  record(by, undoable) {
    if (by === "auto-play" && this.#afterMove) this.#followUps.add(undoable);
    else this.#followUps.delete(undoable);
    this.#afterMove ||= by === "player";
  }

  /** @param {number} undoable @returns {number} how many actions an undo takes back: a move goes with its follow-ups */
  undo(undoable) {
    this.#mode = "undone";
    this.#afterMove = false;
    let count = 1;
    while (this.#followUps.has(undoable - count)) count++;
    return Math.min(undoable, count);
  }

  /** @param {"idle" | "armed"} mode */
  reset(mode) {
    this.#mode = mode;
    this.#spared = [];
    this.#afterMove = false;
  }

  /** @param {Position} position */
  moves(position) {
    this.#spared = this.#spared.filter(({ place, index, card }) => cardsAt(position, place)[index] === card);
    if (this.#mode !== "armed" || !prefs.get("autoPlay")) return [];
    return safeMoves(this.#variant, position, (place, index) =>
      this.#spared.some((card) => card.place === place && card.index === index),
    );
  }
}
