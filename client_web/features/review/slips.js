/** The kind of slip that a mistake in FreeCell or Klondike was, told from the moves. It touches no DOM. */

import { rulesOf } from "../../games/families.js";
import { cardsFaceDown, shows } from "../../games/game.js";
import { CELLS, FOUNDATION, STOCK, WASTE } from "../../games/moves.js";

/** @import { Line } from "./lines.js" */

/** @typedef {"early" | "cells" | "gaps" | "kings" | "pack" | "wait" | "uncovered" | "plan"} Slip */

/** What a line does at or after a move, passing over its draws. @param {Line} line @param {number} from @param {number} until */
function deed({ variant, moves, positions }, from, until) {
  const at = moves.findIndex(({ source }, index) => index >= from && index < until && source !== STOCK);
  if (at < 0) return null;
  const [move, position] = [moves[at], positions[at]];
  return {
    isAtOnce: at === from,
    fromWaste: move.source === WASTE,
    home: move.target === FOUNDATION,
    intoCell: CELLS.includes(move.target),
    intoGap: position.tableau[move.target]?.length === 0,
    /** How many face-down cards the pile has, if one of them turns up. */
    digs: shows(variant, position, move) && (position.face_down?.[move.source] ?? 0),
  };
}

/**
 * A slip is named only if the better line avoids it.
 * @param {Line} game @param {Line} better @param {number} from where they part @param {number} until where the mistake ends
 * @returns {Slip | null}
 */
export function slipOf(game, better, from, until) {
  const [did, should] = [deed(game, from, until), deed(better, from, better.moves.length)];
  if (should?.isAtOnce && should.digs > (did?.digs ?? 0)) return "uncovered";
  if (should?.isAtOnce && should.fromWaste && !did?.isAtOnce) return "pack";
  if (did?.home && !should?.home) return "early";
  if (did?.intoCell && !should?.intoCell) return "cells";
  if (did?.intoGap && rulesOf(game.variant).kingsOnly) return "kings";
  if (did?.intoGap && !should?.intoGap) return "gaps";
  if (did?.fromWaste) return "wait";
  return cardsFaceDown(game.positions[from]) ? null : "plan";
}
