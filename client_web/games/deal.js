/** The deal that a seed gives, and the positions that moves lead to from it. */

import { DECK, packSize, RANKS, SUITS } from "./cards.js";
import { rulesOf } from "./families.js";
import { copy, push, refusal, shows } from "./game.js";
import { FOUNDATION, parseMove, STOCK, SUIT_FOUNDATIONS, WASTE } from "./moves.js";
import { sha256 } from "./sha256.js";

/** @import { Position, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** Piles list all their cards, bottom first, and the stock in the order drawn. A race record is also a deal.
 * @typedef {{ tableau: string[][], stock: string[] }} Deal
 */

/** @param {Variant} variant @param {string} seed @returns {Deal} */
export function deal(variant, seed) {
  const { piles, depth } = variant;
  const { faceDown, hasNumberedDeals } = rulesOf(variant);
  const number = hasNumberedDeals && /^ms-([1-9]\d{0,5}|1000000)$/.exec(seed)?.[1];
  const stock = number ? microsoftOrder(Number(number)) : shuffled(variant, seed);
  const tableau = Array.from({ length: piles }, () => /** @type {string[]} */ ([]));
  for (let row = 0; row < depth; row++) {
    for (const pile of tableau.slice(faceDown ? row : 0)) pile.push(...stock.splice(0, 1));
  }
  return { tableau, stock };
}

/** @param {Variant} variant @param {string} seed */
const shuffled = (variant, seed) =>
  Array.from({ length: packSize(variant) }, (_, i) => [
    sha256(`${variant.id}:${seed}:${i}`),
    DECK[i % DECK.length],
  ])
    .sort(([one], [other]) => (one < other ? -1 : 1))
    .map(([, card]) => card);

/** The number seeds the random numbers of Microsoft's C library, and each picks one of the cards left. @param {number} state */
function microsoftOrder(state) {
  const left = [...RANKS].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  return DECK.map(() => {
    state = (state * 214013 + 2531011) % 2 ** 31;
    const picked = (state >> 16) % left.length;
    const card = left[picked];
    left[picked] = left[left.length - 1];
    left.pop();
    return card;
  });
}

/** The hash that players get at the start, to check the seed against at the end. @param {string} seed */
export const commitment = (seed) => sha256(`commit:${seed}`);

/** @param {Variant} variant @param {Deal} dealt @returns {Position} */
export function opening(variant, { tableau, stock }) {
  const { cells, faceDown } = rulesOf(variant);
  return copy({
    tableau: faceDown ? tableau.map((pile) => pile.slice(-1)) : tableau,
    waste: [],
    stock: stock.length,
    foundations: Object.fromEntries([...SUITS].map((suit) => [suit, Array(variant.decks).fill(0)])),
    cells: cells ? Array(cells).fill(null) : null,
    face_down: faceDown ? tableau.map((pile) => pile.slice(1).length) : null,
  });
}

/** The hidden cards that a legal move shows. @param {Variant} variant @param {Deal} dealt @param {Position} position @param {Move} move */
export function shownBy(variant, { tableau, stock }, position, move) {
  const count = shows(variant, position, move);
  if (count === 0) return [];
  if (move.source === STOCK) return stock.slice(-position.stock).slice(0, count);
  return [tableau[move.source][(position.face_down?.[move.source] ?? 0) - 1]];
}

/**
 * The position after a legal move. It shares the piles that did not change, which keeps 32 long runs small.
 * @param {Variant} variant @param {Position} position @param {Move} move @param {string[]} shown
 */
function step(variant, position, move, shown) {
  const { source, target } = move;
  const { tableau, waste, foundations } = position;
  const next = {
    ...position,
    tableau: tableau.map((pile, place) => (place === source || place === target ? pile.slice() : pile)),
    waste: source === STOCK || source === WASTE ? waste.slice() : waste,
    foundations:
      target === FOUNDATION || SUIT_FOUNDATIONS.includes(source)
        ? Object.fromEntries(Object.entries(foundations).map(([suit, heights]) => [suit, heights.slice()]))
        : foundations,
  };
  push(variant, next, move, shown);
  return next;
}

/**
 * Where an action leads, and the hidden cards that it shows. Null if the rules forbid it.
 * @param {Variant} variant @param {Deal} dealt @param {Position} start @param {string} action moves, parted by spaces
 * @throws {SyntaxError}
 */
export function played(variant, dealt, start, action) {
  if (action !== "draw" && action.includes("draw") && !rulesOf(variant).redeals) return null;
  let position = start;
  /** @type {string[]} */
  let shown = [];
  for (const move of action.split(" ").map(parseMove)) {
    if (shown.length > 0 || refusal(variant, position, move)) return null;
    shown = shownBy(variant, dealt, position, move);
    position = step(variant, position, move, shown);
  }
  return { position, shown };
}

/**
 * `start`, then the position after each of these legal moves.
 * @param {Variant} variant @param {Deal} dealt @param {Position} start @param {Move[]} moves
 */
export function positions(variant, dealt, start, moves) {
  const line = [start];
  for (const [index, move] of moves.entries()) {
    line.push(step(variant, line[index], move, shownBy(variant, dealt, line[index], move)));
  }
  return line;
}
