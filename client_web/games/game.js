/**
 * The rules, as the server's engine has them. Nothing in games/ touches the DOM, so it also runs in Node.
 *
 * A position is a protocol `board`: what a player sees, with the stock as a count.
 */

import { DECK, label, NEXT_UP, RANK, SUITS, UNSEEN } from "./cards.js";
import { DRAW, FOUNDATION, moveOf, STOCK, WASTE } from "./moves.js";

/** @import { Key, Params } from "../i18n/index.js" */
/** @import { Move } from "./moves.js" */
/** @typedef {import("../net/protocol.js").Variant} Variant */
/** @typedef {Pick<import("../net/protocol.js").Board, "tableau" | "waste" | "stock" | "foundations">} Position */

/** Why a move cannot be made, as a text of the catalogue. @typedef {{ key: Key, params?: Record<string, string | number> }} Reason */

/** @template {Key} K @param {K} key @param {Params<K>} args @returns {Reason} */
export const because = (key, ...args) => ({ key, params: args[0] });

/** @param {Position} position @param {number} place `WASTE` or a pile's number */
export const cardsAt = (position, place) => (place === WASTE ? position.waste : position.tableau[place]);

/** The waste and the piles, where they have a card. @param {Position} position */
export const sources = (position) =>
  [WASTE, ...position.tableau.keys()].filter((place) => cardsAt(position, place).length > 0);

/** @param {Position} position @param {string} card */
export const fitsHome = (position, card) =>
  card !== UNSEEN && position.foundations[card[1]].includes(RANK[card] - 1);

/** @param {string[]} pile @param {string} card */
export const fitsOn = (pile, card) => pile.length === 0 || pile[pile.length - 1] === NEXT_UP[card];

/** @param {number} one @param {number} other */
const add = (one, other) => one + other;

/** @param {Position} position */
export const cardsHome = (position) =>
  Object.values(position.foundations).reduce((sum, heights) => heights.reduce(add, sum), 0);

/** Whether two positions hold the same cards in the same places. @param {Position} one @param {Position} other */
export const samePosition = (one, other) =>
  one === other || JSON.stringify(copy(one)) === JSON.stringify(copy(other));

/** How many cards at the top of a pile run down in one suit. @param {string[]} pile */
export function runLength(pile) {
  let start = pile.length - 1;
  while (start > 0 && NEXT_UP[pile[start]] === pile[start - 1]) start--;
  return pile.length - Math.max(start, 0);
}

/**
 * Why the rules forbid a move, or null if they allow it. The server refuses it with the same key.
 * @param {Variant} variant @param {Position} position @param {Move} move
 * @returns {Reason | null}
 */
export function refusal(variant, position, { source, target, count }) {
  if (source === STOCK) return position.stock > 0 ? null : because("error.stock_empty");
  const furthest = Math.max(source, target);
  if (furthest >= variant.piles)
    return because("error.no_such_pile", { pile: furthest, last: variant.piles - 1 });
  const cards = cardsAt(position, source);
  if (cards.length === 0) return because(source === WASTE ? "error.waste_empty" : "error.pile_empty");
  const top = cards[cards.length - 1];
  if (target === FOUNDATION) {
    if (count > 1) return because("error.home_one_at_a_time");
    if (fitsHome(position, top)) return null;
    return because("error.home_out_of_order", {
      card: label(top),
      below: label(DECK[DECK.indexOf(top) - 1]),
    });
  }
  if (source === target) return because("error.same_pile", { card: label(top) });
  if (count > 1) {
    if (source === WASTE) return because("error.waste_top_only");
    if (!variant.moves_runs) return because("error.no_runs");
    if (count > cards.length) return because("error.pile_too_short", { count });
    if (count > runLength(cards)) return because("error.not_a_run");
  }
  const card = cards[cards.length - count];
  if (fitsOn(position.tableau[target], card)) return null;
  const above = NEXT_UP[card];
  return above
    ? because("error.does_not_fit", { card: label(card), above: label(above) })
    : because("error.king_does_not_fit", { card: label(card) });
}

/**
 * Plays a legal move in place.
 * @param {Position} position @param {Move} move @param {string} [drawn] the card that a draw turns
 */
export function push(position, { source, target, count }, drawn = UNSEEN) {
  if (source === STOCK) {
    position.stock--;
    position.waste.push(drawn);
    return;
  }
  const cards = cardsAt(position, source).splice(-count);
  if (target === FOUNDATION) {
    const heights = position.foundations[cards[0][1]];
    heights[heights.indexOf(RANK[cards[0]] - 1)]++;
  } else position.tableau[target].push(...cards);
}

/** @param {Position} position @returns {Position} */
export const copy = ({ tableau, waste, stock, foundations }) => ({
  tableau: tableau.map((pile) => pile.slice()),
  waste: waste.slice(),
  stock,
  foundations: Object.fromEntries([...SUITS].map((suit) => [suit, foundations[suit].slice()])),
});

/**
 * The position that legal moves lead to. The one given is left as it was.
 * @param {Position} position @param {Move[]} moves @param {string} [drawn]
 */
export function after(position, moves, drawn) {
  const next = copy(position);
  for (const move of moves) push(next, move, drawn);
  return next;
}

/**
 * Every legal move, with each empty pile counted as a target.
 * @param {Variant} variant @param {Position} position
 */
export function legalMoves(variant, position) {
  const moves = position.stock > 0 ? [DRAW] : [];
  for (const source of sources(position)) {
    const cards = cardsAt(position, source);
    if (fitsHome(position, cards[cards.length - 1])) moves.push(moveOf(source, FOUNDATION));
    const longest = variant.moves_runs && source !== WASTE ? runLength(cards) : 1;
    for (let count = 1; count <= longest; count++) {
      for (const [target, pile] of position.tableau.entries()) {
        if (target !== source && fitsOn(pile, cards[cards.length - count])) {
          moves.push(moveOf(source, target, count));
        }
      }
    }
  }
  return moves;
}

/** @param {Variant} variant @param {Position} position @returns {"playing" | "won" | "lost"} */
export function status(variant, position) {
  if (position.stock > 0) return "playing";
  if (sources(position).length === 0) return "won";
  return legalMoves(variant, position).length > 0 ? "playing" : "lost";
}
