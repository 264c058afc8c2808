/** Decides when safe cards go home by themselves: only after a move of the player's, and never against an undo. */

import { isSafe, safeMoves } from "../games/assist.js";
import { cardsAt, sources } from "../games/game.js";
import { prefs } from "../ui/prefs.js";

/** @import { Position } from "../games/game.js" */

export class AutoPlay {
  /** @type {"idle" | "undone" | "armed"} */
  #mode = "idle";
  /** Cards that an undo left on the table. They stay until the player moves them.
   * @type {{ place: number, index: number, card: string }[]} */
  #spared = [];

  /** @param {Position} position as it was before the player's move */
  playerMoved(position) {
    if (this.#mode === "undone") {
      this.#spared = sources(position)
        .map((place) => ({ place, index: cardsAt(position, place).length - 1 }))
        .map(({ place, index }) => ({ place, index, card: cardsAt(position, place)[index] }))
        .filter(({ card }) => isSafe(position, card));
    }
    this.#mode = "armed";
  }

  undone() {
    this.#mode = "undone";
  }

  /** @param {"idle" | "armed"} mode */
  reset(mode) {
    this.#mode = mode;
    this.#spared = [];
  }

  /** @param {Position} position */
  moves(position) {
    this.#spared = this.#spared.filter(({ place, index, card }) => cardsAt(position, place)[index] === card);
    if (this.#mode !== "armed" || !prefs.get("autoPlay")) return [];
    return safeMoves(position, (place, index) =>
      this.#spared.some((card) => card.place === place && card.index === index),
    );
  }
}
