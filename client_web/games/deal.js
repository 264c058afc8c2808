/** The deal that a seed gives, and the positions that moves lead to from it. */

import { DECK, packSize, SUITS } from "./cards.js";
import { after, copy } from "./game.js";
import { sha256 } from "./sha256.js";

/** @import { Position, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** Piles list their cards bottom first, and the stock in the order drawn. A race record is also a deal.
 * @typedef {{ tableau: string[][], stock: string[] }} Deal
 */

/** @param {Variant} variant @param {string} seed @returns {Deal} */
export function deal(variant, seed) {
  const { id, piles, depth } = variant;
  const cards = Array.from({ length: packSize(variant) }, (_, i) => [
    sha256(`${id}:${seed}:${i}`),
    DECK[i % DECK.length],
  ])
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, card]) => card);
  const stock = cards.splice(piles * depth);
  const tableau = Array.from({ length: piles }, (_, pile) => cards.filter((_, i) => i % piles === pile));
  return { tableau, stock };
}

/** The hash that players get at the start, to check the seed against at the end. @param {string} seed */
export const commitment = (seed) => sha256(`commit:${seed}`);

/** @param {Variant} variant @param {Deal} dealt @returns {Position} */
export function opening(variant, { tableau, stock }) {
  const foundations = Object.fromEntries([...SUITS].map((suit) => [suit, Array(variant.decks).fill(0)]));
  return copy({ tableau, waste: [], stock: stock.length, foundations });
}

/** The card that a draw would turn. @param {Deal} dealt @param {Position} position */
export const nextDraw = ({ stock }, position) => stock[stock.length - position.stock];

/**
 * `start`, then the position after each of these legal moves.
 * @param {Deal} dealt @param {Position} start @param {Move[]} moves
 */
export function positions(dealt, start, moves) {
  const line = [start];
  for (const [index, move] of moves.entries()) {
    line.push(after(line[index], [move], nextDraw(dealt, line[index])));
  }
  return line;
}
