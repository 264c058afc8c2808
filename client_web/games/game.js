/**
 * The rules, as the server's engine has them. Nothing in games/ touches the DOM, so it also runs in Node.
 *
 * A position is a protocol `board`: what a player sees, with the stock and the face-down cards as counts.
 */

import { DECK, hasStock, label, RANK, RANKS, SUITS, UNSEEN } from "./cards.js";
import { drawSize, rulesOf } from "./families.js";
import { CELLS, DRAW, FOUNDATION, moveOf, STOCK, SUIT_FOUNDATIONS, WASTE } from "./moves.js";

/** @import { Key, Params } from "../i18n/index.js" */
/** @import { Move } from "./moves.js" */
/** @typedef {import("../net/protocol.js").Variant} Variant */
/** @typedef {Omit<import("../net/protocol.js").Board, "seq" | "undoable" | "held">} Position */

/** Why a move cannot be made, as a text of the catalogue. @typedef {{ key: Key, params?: Record<string, string | number> }} Reason */

/** @template {Key} K @param {K} key @param {Params<K>} args @returns {Reason} */
export const because = (key, ...args) => ({ key, params: args[0] });

/** The face-up cards of a place that a move can start from. @param {Position} position @param {number} place */
export function cardsAt(position, place) {
  if (place >= 0) return position.tableau[place];
  if (place === WASTE) return position.waste;
  const suit = SUITS[SUIT_FOUNDATIONS.indexOf(place)];
  if (suit) return [...RANKS.slice(0, position.foundations[suit][0])].map((rank) => rank + suit);
  const card = position.cells?.[CELLS.indexOf(place)];
  return card ? [card] : [];
}

/** The cells, as places. @param {Position} position */
export const cellsOf = ({ cells }) => (cells ? CELLS : []);

/** @param {Position} position */
export const freeCells = (position) => cellsOf(position).filter((_, cell) => !position.cells?.[cell]);

/** The waste, the cells and the piles, where they have a card. @param {Position} position */
export const sources = (position) =>
  [WASTE, ...cellsOf(position), ...position.tableau.keys()].filter(
    (place) => cardsAt(position, place).length,
  );

/** @param {Position} position @param {string} card */
export const fitsHome = (position, card) =>
  card !== UNSEEN && position.foundations[card[1]].includes(RANK[card] - 1);

/** @param {Variant} variant @param {string[]} pile @param {string} card */
export function fitsOn(variant, pile, card) {
  const { liesOn, kingsOnly } = rulesOf(variant);
  return pile.length > 0
    ? Boolean(liesOn[card]?.includes(pile[pile.length - 1]))
    : !kingsOnly || card[0] === "K";
}

/** @param {number} one @param {number} other */
const add = (one, other) => one + other;

/** @param {Position} position */
export const cardsHome = (position) =>
  Object.values(position.foundations).reduce((sum, heights) => heights.reduce(add, sum), 0);

/** @param {Position} position */
export const cardsFaceDown = ({ face_down }) => face_down?.reduce(add, 0) ?? 0;

/** How many cards the player has yet to see. @param {Position} position */
export const cardsHidden = (position) =>
  cardsFaceDown(position) + (position.stock_cards ? 0 : position.stock);

/** Whether two positions hold the same cards in the same places. @param {Position} one @param {Position} other */
export const samePosition = (one, other) =>
  one === other || JSON.stringify(copy(one)) === JSON.stringify(copy(other));

/** How many cards at the top of a pile are a run. @param {Variant} variant @param {string[]} pile */
export function runLength(variant, pile) {
  const { liesOn } = rulesOf(variant);
  let start = pile.length - 1;
  while (start > 0 && liesOn[pile[start]]?.includes(pile[start - 1])) start--;
  return pile.length - Math.max(start, 0);
}

/**
 * Why the rules forbid a move, or null if they allow it. The server refuses it with the same key.
 * @param {Variant} variant @param {Position} position @param {Move} move
 * @returns {Reason | null}
 */
export function refusal(variant, position, move) {
  const { source, target, count } = move;
  const { redeals, cells, comesBack, alternates } = rulesOf(variant);
  if (!hasStock(variant) && (source === STOCK || source === WASTE)) return because("error.no_stock");
  if (source === STOCK) {
    if (position.stock > 0 || (redeals && position.waste.length > 0)) return null;
    return because(redeals ? "error.nothing_to_draw" : "error.stock_empty");
  }
  const furthest = Math.max(source, target);
  if (furthest >= variant.piles)
    return because("error.no_such_pile", { pile: furthest, last: variant.piles - 1 });
  if (!cells && (CELLS.includes(source) || CELLS.includes(target))) return because("error.no_cells");
  if (SUIT_FOUNDATIONS.includes(source)) {
    if (!comesBack) return because("error.home_is_final");
    if (cardsHome(position) === DECK.length) return because("error.game_is_won");
  }
  const cards = cardsAt(position, source);
  if (cards.length === 0) return emptiness(source);
  const top = cards[cards.length - 1];
  if (CELLS.includes(target)) return cardsAt(position, target).length > 0 ? because("error.cell_full") : null;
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
    if (count > cards.length + (position.face_down?.[source] ?? 0))
      return because("error.pile_too_short", { count });
    if (count > runLength(variant, cards))
      return because(alternates ? "error.not_an_alternating_run" : "error.not_a_run");
  }
  return misfit(variant, position.tableau[target], cards[cards.length - count]);
}

/** @param {number} place */
function emptiness(place) {
  if (place >= 0) return because("error.pile_empty");
  if (place === WASTE) return because("error.waste_empty");
  return because(CELLS.includes(place) ? "error.cell_empty" : "error.foundation_empty");
}

/** @param {Variant} variant @param {string[]} pile @param {string} card */
function misfit(variant, pile, card) {
  if (fitsOn(variant, pile, card)) return null;
  if (pile.length === 0) return because("error.only_a_king");
  const { liesOn, alternates } = rulesOf(variant);
  const [above, other] = (liesOn[card] ?? []).map(label);
  if (other) return because("error.fits_neither", { card: label(card), above, other });
  if (above) return because("error.does_not_fit", { card: label(card), above });
  return because(alternates ? "error.king_goes_on_no_card" : "error.king_does_not_fit", {
    card: label(card),
  });
}

/** How many hidden cards a legal move shows. One that shows any must be the last in its action.
 * @param {Variant} variant @param {Position} position @param {Move} move
 */
export function shows(variant, position, { source, count }) {
  if (source === STOCK) return position.stock_cards ? 0 : Math.min(position.stock, drawSize(variant));
  return position.face_down?.[source] && position.tableau[source].length === count ? 1 : 0;
}

/**
 * Plays a legal move in place. Of the position's lists it changes only the two that the move names, and the
 * foundations. Any other is replaced.
 * @param {Variant} variant @param {Position} position @param {Move} move
 * @param {string[]} [shown] the hidden cards that it shows, if they are known
 */
export function push(variant, position, move, shown = []) {
  const { source, target, count } = move;
  const turned = Array.from({ length: shows(variant, position, move) }, (_, i) => shown[i] ?? UNSEEN);
  if (source === STOCK) return draw(variant, position, turned);
  const cards = cardsAt(position, source).splice(-count);
  const heights = position.foundations[cards[0][1]];
  if (SUIT_FOUNDATIONS.includes(source)) heights[0]--;
  if (target === FOUNDATION) heights[heights.indexOf(RANK[cards[0]] - 1)]++;
  else if (target >= 0) position.tableau[target].push(...cards);
  position.cells &&= position.cells.map((held, i) =>
    CELLS[i] === source ? null : CELLS[i] === target ? cards[0] : held,
  );
  if (turned.length === 0) return;
  position.tableau[source].push(...turned);
  position.face_down = position.face_down?.map((down, pile) => (pile === source ? down - 1 : down));
}

/** @param {Variant} variant @param {Position} position @param {string[]} unseen what it turns in the first pass */
function draw(variant, position, unseen) {
  if (position.stock === 0) {
    position.stock_cards = position.waste.splice(0);
    position.stock = position.stock_cards.length;
    return;
  }
  const turned = position.stock_cards?.slice(0, drawSize(variant)) ?? unseen;
  position.stock_cards &&= position.stock_cards.slice(turned.length);
  position.stock -= turned.length;
  position.waste.push(...turned);
}

/** @param {Position} position @returns {Position} */
export const copy = ({ tableau, waste, stock, foundations, cells, face_down, stock_cards }) => ({
  tableau: tableau.map((pile) => pile.slice()),
  waste: waste.slice(),
  stock,
  foundations: Object.fromEntries([...SUITS].map((suit) => [suit, foundations[suit].slice()])),
  ...(cells && { cells }),
  ...(face_down && { face_down }),
  ...(stock_cards && { stock_cards }),
});

/**
 * The position that legal moves lead to. The one given is left as it was.
 * @param {Variant} variant @param {Position} position @param {Move[]} moves @param {string[]} [shown]
 */
export function after(variant, position, moves, shown) {
  const next = copy(position);
  for (const move of moves) push(variant, next, move, shown);
  return next;
}

/**
 * Every legal move, with each empty pile or cell counted as a target.
 * @param {Variant} variant @param {Position} position
 */
export function legalMoves(variant, position) {
  const moves = refusal(variant, position, DRAW) ? [] : [DRAW];
  const foundations = rulesOf(variant).comesBack && cardsHome(position) < DECK.length ? SUIT_FOUNDATIONS : [];
  for (const source of [...sources(position), ...foundations]) {
    const cards = cardsAt(position, source);
    if (cards.length === 0) continue;
    if (fitsHome(position, cards[cards.length - 1])) moves.push(moveOf(source, FOUNDATION));
    if (source >= 0) moves.push(...freeCells(position).map((cell) => moveOf(source, cell)));
    const longest = variant.moves_runs && source >= 0 ? runLength(variant, cards) : 1;
    for (let count = 1; count <= longest; count++) {
      for (const [target, pile] of position.tableau.entries()) {
        if (target !== source && fitsOn(variant, pile, cards[cards.length - count])) {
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
