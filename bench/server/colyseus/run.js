/** One racer's board, checked by the web client's rules. */

import { opening, shownBy } from "../../../client_web/games/deal.js";
import { copy, fitsHome, push, refusal, status } from "../../../client_web/games/game.js";
import { DRAW, FOUNDATION, parseMove } from "../../../client_web/games/moves.js";

export class Run {
  constructor(variant, dealt) {
    this.variant = variant;
    this.dealt = dealt;
    this.seq = 0;
    this.board = opening(variant, dealt);
    this.home = 0;
    this.status = "playing";
  }

  /** Plays all of these moves or throws, and gives the card that a draw turned. */
  play(texts) {
    const moves = texts.map(parseMove);
    const draws = moves.includes(DRAW);
    if (moves.length === 0 || (draws && moves.length > 1)) throw new Error("Send one draw, or other moves.");
    // A lone move is checked before it is made, so only several need a copy to fall back from.
    const board = moves.length > 1 ? copy(this.board) : this.board;
    const shown = draws ? shownBy(this.variant, this.dealt, board, DRAW) : undefined;
    let homed = 0;
    for (const move of moves) {
      const reason = refusal(this.variant, board, move);
      if (reason) throw new Error(reason);
      push(this.variant, board, move, shown);
      if (move.target === FOUNDATION) homed++;
    }
    this.#advance(board, this.home + homed);
    return shown?.[0];
  }

  restart() {
    this.#advance(opening(this.variant, this.dealt), 0);
  }

  #advance(board, home) {
    this.seq++;
    this.board = board;
    this.home = home;
    // A card that can go home proves cheaply that the game is not lost.
    this.status = board.stock > 0 || canGoHome(board) ? "playing" : status(this.variant, board);
  }
}

const canGoHome = (board) =>
  [board.waste, ...board.tableau].some((pile) => pile.length > 0 && fitsHome(board, pile.at(-1)));
