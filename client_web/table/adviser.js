/** Tells the player how the game stands, when that is proved, and shows hints. */

import { UNSEEN } from "../games/cards.js";
import { refusal, status } from "../games/game.js";
import { parseMove } from "../games/moves.js";
import { finishingLine, isDeadEnd } from "../games/outlook.js";
import { describeMove } from "./words.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { BoardView } from "./board.js" */
/** @import { Notices, Offer } from "./notices.js" */

export class Adviser {
  #variant;
  #view;
  #notices;

  /** @param {Variant} variant @param {BoardView} view @param {Notices} notices */
  constructor(variant, view, notices) {
    this.#variant = variant;
    this.#view = view;
    this.#notices = notices;
  }

  /** @param {Position | null} position @param {() => void} sendAllHome @param {Offer[]} waysOut */
  lookAhead(position, sendAllHome, waysOut) {
    const variant = this.#variant;
    if (!position || position.waste.includes(UNSEEN)) this.#notices.post(null);
    else if (finishingLine(variant, position))
      this.#notices.post("certain", [["Send all home", sendAllHome]]);
    else if (status(variant, position) === "lost") this.#notices.post("lost", waysOut);
    else this.#notices.post(isDeadEnd(variant, position) ? "deadEnd" : null, waysOut);
  }

  /** @param {Position} position @param {string | null} text the server's move */
  showHint(position, text) {
    const move = text && parseMove(text);
    if (!move || refusal(this.#variant, position, move)) return this.#notices.say("No move helps here.");
    this.#view.unmark();
    this.#view.markMove(move);
    this.#notices.say(`Hint: ${describeMove(position, move)}.`);
  }
}
