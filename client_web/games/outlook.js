/** What can be proved once the stock is empty. Both searches are bounded, and claim nothing past the bound. */

import { safeMoves } from "./assist.js";
import { UNSEEN } from "./cards.js";
import { after, legalMoves, sources, status } from "./game.js";
import { FOUNDATION, WASTE } from "./moves.js";

/** @import { Position, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** @typedef {"certainWin" | "lost" | "deadEnd"} Outlook */

/** How the game stands, if that is proved. @param {Variant} variant @param {Position} position @returns {Outlook | null} */
export function outlookOf(variant, position) {
  if (position.waste.includes(UNSEEN)) return null;
  if (finishingLine(variant, position)) return "certainWin";
  if (status(variant, position) === "lost") return "lost";
  return isDeadEnd(variant, position) ? "deadEnd" : null;
}

/**
 * Moves that win by sending cards home and nothing else, or null if none were found.
 * @param {Variant} variant @param {Position} start @param {number} [limit] the most positions to look at
 */
export function finishingLine(variant, start, limit = 300) {
  /** @type {Set<string>} */
  const seen = new Set();

  /** @param {Position} from @returns {Move[] | null} */
  function search(from) {
    const forced = safeMoves(from);
    const position = after(from, forced);
    if (sources(position).length === 0) return forced;
    const key = [position.waste, ...position.tableau].map((pile) => pile.length).join();
    if (seen.has(key) || seen.size >= limit) return null;
    seen.add(key);
    for (const move of legalMoves(variant, position)) {
      const rest = move.target === FOUNDATION && search(after(position, [move]));
      if (rest) return [...forced, move, ...rest];
    }
    return null;
  }

  return start.stock === 0 ? search(start) : null;
}

/**
 * True when it is proved that no sequence of moves brings a card home or takes one off the waste.
 * @param {Variant} variant @param {Position} start @param {number} [limit] the most positions to look at
 */
export function isDeadEnd(variant, start, limit = 2000) {
  if (start.stock > 0 || sources(start).length === 0) return false;
  /** @param {Position} position */
  const keyOf = ({ tableau }) => tableau.map(String).sort().join("/");
  // A Map visits what is added to it on the way, which makes it the queue as well.
  const reached = new Map([[keyOf(start), start]]);
  for (const position of reached.values()) {
    for (const move of legalMoves(variant, position)) {
      if (move.target === FOUNDATION || move.source === WASTE) return false;
      const next = after(position, [move]);
      reached.set(keyOf(next), next);
    }
    if (reached.size > limit) return false;
  }
  return true;
}
