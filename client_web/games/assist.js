/** What the table does for the player: run shortcuts, the obvious move and safe auto-play. */

import { label } from "./cards.js";
import { drawSize, rulesOf } from "./families.js";
import {
  because,
  cardsAt,
  cellsOf,
  copy,
  fitsHome,
  fitsOn,
  freeCells,
  push,
  refusal,
  runLength,
  shows,
  sources,
} from "./game.js";
import { CELLS, FOUNDATION, moveOf, STOCK, SUIT_FOUNDATIONS, WASTE } from "./moves.js";

/** @import { Position, Reason, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** The legal moves that do what the player meant, or why there are none.
 * @typedef {{ moves: Move[], reason?: undefined } | { moves?: undefined, reason: Reason }} Plan
 */

/** The longest run that can move a card at a time. Each empty pile doubles it. @param {number[]} cells @param {number[]} spares */
const reach = (cells, spares) => (cells.length + 1) * 2 ** spares.length;

/**
 * Turns a drag into legal moves. Where cards move one at a time, a run goes by way of the cells and empty piles.
 * @param {Variant} variant @param {Position} position @param {Move} move
 * @returns {Plan}
 */
export function plan(variant, position, move) {
  const { source, target, count } = move;
  if (source !== STOCK && (target === STOCK || target === WASTE))
    return { reason: because("cannot.ontoWaste") };
  if (CELLS.includes(target) && count > 1) return { reason: because("error.cell_full") };
  const reason = refusal({ ...variant, moves_runs: true }, position, move);
  if (reason) return { reason };
  if (variant.moves_runs || count === 1) return { moves: [move] };

  const cells = freeCells(position);
  const spares = [...position.tableau.keys()].filter(
    (pile) => pile !== target && !position.tableau[pile].length,
  );
  if (count <= reach(cells, spares)) return { moves: supermove(move, cells, spares) };
  if (position.cells)
    return { reason: because("cannot.needsRoom", { cards: count, most: reach(cells, spares) }) };
  const need = position.tableau[target].length === 0 ? "needsOtherPiles" : "needsPiles";
  const counts = { cards: count, count: Math.ceil(Math.log2(count)), spare: spares.length };
  return { reason: because(spares.length ? `cannot.${need}` : `cannot.${need}.none`, counts) };
}

/**
 * Moves a run a card at a time: parks as few cards as it can, moves the rest, and fetches them.
 * @param {Move} move @param {number[]} cells @param {number[]} spares @returns {Move[]}
 */
function supermove({ source, target, count }, cells, spares) {
  if (count <= cells.length + 1) {
    const used = cells.slice(0, count - 1);
    const back = used.toReversed().map((cell) => moveOf(cell, target));
    return [...used.map((cell) => moveOf(source, cell)), moveOf(source, target), ...back];
  }
  const [spare, ...others] = spares;
  const parked = Math.max(1, count - reach(cells, others));
  return [
    ...supermove(moveOf(source, spare, parked), cells, others),
    ...supermove(moveOf(source, target, count - parked), cells, others),
    ...supermove(moveOf(spare, target, parked), cells, others),
  ];
}

/** How many cards can be picked up together. @param {Variant} variant @param {Position} position @param {number} source */
export function movableCount(variant, position, source) {
  const cards = cardsAt(position, source);
  return source < 0 ? Math.min(1, cards.length) : runLength(variant, cards);
}

/**
 * Every place that takes the top `count` cards.
 * @param {Variant} variant @param {Position} position @param {number} source @param {number} count
 */
export const targets = (variant, position, source, count) =>
  [
    ...(SUIT_FOUNDATIONS.includes(source) ? [] : [FOUNDATION]),
    ...(source < 0 ? [] : cellsOf(position)),
    ...position.tableau.keys(),
  ].filter((target) => plan(variant, position, moveOf(source, target, count)).moves);

/**
 * What a tap does: home, or else the next pile to the right that the cards build on, or else a cell, or else an
 * empty pile.
 * @param {Variant} variant @param {Position} position @param {number} source @param {number} count
 * @returns {Plan}
 */
export function obviousMove(variant, position, source, count) {
  const cards = cardsAt(position, source);
  const card = cards[cards.length - count];
  if (count === 1 && fitsHome(position, card)) return { moves: [moveOf(source, FOUNDATION)] };

  const { tableau, face_down } = position;
  const first = Math.max(source + 1, 0);
  const open = tableau
    .map((_, step) => (first + step) % tableau.length)
    .filter((pile) => pile !== source && fitsOn(variant, tableau[pile], card));
  const wholePile = source >= 0 && count === cards.length && !face_down?.[source];
  const cell = source >= 0 && count === 1 ? freeCells(position).at(0) : undefined;
  const target = open.find((pile) => tableau[pile].length > 0) ?? cell ?? (wholePile ? undefined : open[0]);
  if (target !== undefined) return plan(variant, position, moveOf(source, target, count));

  return { reason: whyStuck(variant, card, wholePile) };
}

/** What a card is waiting for.
 * @param {Variant} variant @param {string} card @param {boolean} atBottom an empty pile would then not help
 */
function whyStuck(variant, card, atBottom) {
  const [above, other] = rulesOf(variant).liesOn[card].map(label);
  if (!above) return because(atBottom ? "cannot.staysHere" : "cannot.needsGap", { card: label(card) });
  if (other) return because("cannot.needsEither", { card: label(card), above, other });
  return because(atBottom ? "cannot.needsCard" : "cannot.needsCardOrGap", { card: label(card), above });
}

/**
 * Whether sending the top card of a place home cannot hurt. When draws turn three, taking a card from the waste
 * changes which others they reach.
 * @param {Variant} variant @param {Position} position @param {number} place
 */
export function isSafe(variant, position, place) {
  const card = cardsAt(position, place).at(-1);
  if (!card || (place === WASTE && drawSize(variant) > 1)) return false;
  return fitsHome(position, card) && rulesOf(variant).isSpare(position, card);
}

/**
 * Sends home every card that is safe, and each that this makes safe, until one uncovers a face-down card.
 * @param {Variant} variant @param {Position} position
 * @param {(place: number, index: number) => boolean} [spared] cards to leave alone
 */
export function safeMoves(variant, position, spared = () => false) {
  const scratch = copy(position);
  /** @type {Move[]} */
  const moves = [];
  for (;;) {
    const source = sources(scratch).find(
      (place) => isSafe(variant, scratch, place) && !spared(place, cardsAt(scratch, place).length - 1),
    );
    if (source === undefined) return moves;
    const move = moveOf(source, FOUNDATION);
    moves.push(move);
    if (shows(variant, scratch, move)) return moves;
    push(variant, scratch, move);
  }
}
