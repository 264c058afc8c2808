/** What can be proved once the whole stock has been seen. Each search is bounded, and claims nothing past its bound. */

import { safeMoves } from "./assist.js";
import { UNSEEN } from "./cards.js";
import { rulesOf } from "./families.js";
import {
  after,
  cardsAt,
  cardsFaceDown,
  cardsHidden,
  cardsHome,
  copy,
  fitsHome,
  freeCells,
  legalMoves,
  push,
  shows,
  sources,
  status,
} from "./game.js";
import { DRAW, FOUNDATION, moveOf, WASTE } from "./moves.js";

/** @import { Position, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** @typedef {"certainWin" | "lost" | "deadEnd"} Outlook */

/** Below the server's default limit on the moves of one action. */
const LONGEST_FINISH = 400;

/** For a game that is searched after every move, as one with no stock is. A real dead end has few. */
const FEW_POSITIONS = 100;

/** How the game stands, if that is proved. @param {Variant} variant @param {Position} position @returns {Outlook | null} */
export function outlookOf(variant, position) {
  const { waste, tableau, stock_cards } = position;
  if ([waste, ...tableau, stock_cards ?? []].some((cards) => cards.includes(UNSEEN))) return null;
  if (finishingLine(variant, position)) return "certainWin";
  if (status(variant, position) === "lost") return "lost";
  return isDeadEnd(variant, position) ? "deadEnd" : null;
}

/**
 * Moves that win by sending cards home and by drawing, or null if none were found.
 * @param {Variant} variant @param {Position} start @param {number} [limit] the most positions to look at
 */
export function finishingLine(variant, start, limit = 300) {
  /** @type {Set<string>} */
  const seen = new Set();

  /** @param {Position} from @returns {Move[] | null} */
  function search(from) {
    const forced = safeMoves(variant, from);
    const position = after(variant, from, forced);
    if (sources(position).length === 0) return forced;
    const key = [position.cells, ...[position.waste, ...position.tableau].map((pile) => pile.length)].join();
    if (seen.has(key) || seen.size >= limit) return null;
    seen.add(key);
    for (const move of legalMoves(variant, position)) {
      const rest = move.target === FOUNDATION && search(after(variant, position, [move]));
      if (rest) return [...forced, move, ...rest];
    }
    return null;
  }

  if (cardsHidden(start) > 0) return null;
  return rulesOf(variant).redeals ? finishByDrawing(variant, start) : search(start);
}

/** Sends home what it can, and otherwise draws. @param {Variant} variant @param {Position} start */
function finishByDrawing(variant, start) {
  const position = copy(start);
  /** @type {Move[]} */
  const line = [];
  while (sources(position).length > 0 || position.stock > 0) {
    const source = sources(position).find((place) =>
      fitsHome(position, cardsAt(position, place).at(-1) ?? UNSEEN),
    );
    const move = source === undefined ? DRAW : moveOf(source, FOUNDATION);
    if (line.push(move) > LONGEST_FINISH) return null;
    push(variant, position, move);
  }
  return line;
}

/**
 * True when it is proved that no sequence of moves gets more cards home, shows one or takes one off the waste.
 * @param {Variant} variant @param {Position} start @param {number} [limit] the most positions to look at
 */
export function isDeadEnd(variant, start, limit = start.cells ? FEW_POSITIONS : 2000) {
  const home = cardsHome(start);
  if (cardsHidden(start) > cardsFaceDown(start) || (sources(start).length === 0 && !start.stock))
    return false;
  /** @param {Position} position */
  const keyOf = ({ tableau, cells, stock, face_down }) =>
    [...tableau.map((pile, place) => `${face_down?.[place]}${pile}`).sort(), cells?.toSorted(), stock].join(
      "/",
    );
  // A Map visits what is added to it on the way, which makes it the queue as well.
  const reached = new Map([[keyOf(start), start]]);
  for (const position of reached.values()) {
    const twins = freeCells(position).slice(1);
    for (const move of legalMoves(variant, position).filter(({ target }) => !twins.includes(target))) {
      if (move.source === WASTE || shows(variant, position, move)) return false;
      const next = after(variant, position, [move]);
      if (cardsHome(next) > home) return false;
      reached.set(keyOf(next), next);
    }
    if (reached.size > limit) return false;
  }
  return true;
}
