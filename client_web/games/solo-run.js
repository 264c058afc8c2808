/** A run with free undo that no server judges. Its actions are spelled as in a race's record. */

import { deal, opening, played } from "./deal.js";
import { cardsHome, status } from "./game.js";

/** @import { Position, Variant } from "./game.js" */

export class SoloRun {
  /** @type {string[]} */
  actions = [];
  /** The most cards that have been home. */
  best = 0;
  /** The hidden cards that the latest moves showed. @type {string[]} */
  shown = [];
  /** The deal, then the position after each action that has not been taken back. @type {Position[]} */
  #standing;
  #dealt;

  /** @param {Variant} variant @param {string} seed */
  constructor(variant, seed) {
    this.variant = variant;
    this.seed = seed;
    this.#dealt = deal(variant, seed);
    this.#standing = [opening(variant, this.#dealt)];
  }

  /** @returns {import("../net/protocol.js").Board} */
  get board() {
    const undoable = this.#standing.length - 1;
    return { ...this.#standing[undoable], seq: this.actions.length, undoable };
  }

  get won() {
    return status(this.variant, this.board) === "won";
  }

  /**
   * @param {string} action "undo", "restart", or moves with spaces between them
   * @throws {SyntaxError | RangeError} if it is no action, or the rules forbid it. The run is then as it was.
   */
  act(action) {
    if (action === "restart") this.#standing.length = 1;
    else if (action !== "undo") this.#standing.push(this.#play(action));
    else if (this.board.undoable > 0) this.#standing.pop();
    else throw new RangeError("There is nothing to undo.");
    this.actions.push(action);
    this.best = Math.max(this.best, cardsHome(this.board));
  }

  /** @param {string} action */
  #play(action) {
    const outcome = played(this.variant, this.#dealt, this.#standing[this.#standing.length - 1], action);
    if (!outcome) throw new RangeError(`The rules forbid ${action}.`);
    this.shown = outcome.shown;
    return outcome.position;
  }
}
