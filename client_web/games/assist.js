/** What the table does for the player: run shortcuts, the obvious move and safe auto-play. */

import { label, NEXT_UP, RANK } from "./cards.js";
import { because, cardsAt, copy, fitsHome, fitsOn, push, refusal, runLength, sources } from "./game.js";
import { FOUNDATION, moveOf, STOCK, WASTE } from "./moves.js";

/** @import { Position, Reason, Variant } from "./game.js" */
/** @import { Move } from "./moves.js" */

/** The legal moves that do what the player meant, or why there are none.
 * @typedef {{ moves: Move[], reason?: undefined } | { moves?: undefined, reason: Reason }} Plan
 */

/** Each spare empty pile doubles the run that can be moved a card at a time. @param {number} count */
const emptyPilesNeeded = (count) => Math.ceil(Math.log2(count));

/**
 * Turns a drag into legal moves. Where cards move one at a time, a run goes by way of the empty piles.
 * @param {Variant} variant @param {Position} position @param {Move} move
 * @returns {Plan}
 */
export function plan(variant, position, move) {
  if (move.source !== STOCK && (move.target === STOCK || move.target === WASTE))
    return { reason: because("cannot.ontoWaste") };
  const reason = refusal({ ...variant, moves_runs: true }, position, move);
  if (reason) return { reason };
  if (variant.moves_runs || move.count === 1) return { moves: [move] };

  const spares = [...position.tableau.keys()].filter(
    (pile) => pile !== move.target && position.tableau[pile].length === 0,
  );
  const needed = emptyPilesNeeded(move.count);
  if (spares.length >= needed) return { moves: supermove(move, spares) };
  const need = position.tableau[move.target].length === 0 ? "needsOtherPiles" : "needsPiles";
  const counts = { cards: move.count, count: needed, spare: spares.length };
  return { reason: because(spares.length ? `cannot.${need}` : `cannot.${need}.none`, counts) };
}

/**
 * Moves a run a card at a time: parks as few cards as it can on one empty pile, moves the rest, and fetches them.
 * @param {Move} move @param {number[]} spares @returns {Move[]}
 */
function supermove({ source, target, count }, spares) {
  if (count === 1) return [moveOf(source, target)];
  const [spare, ...others] = spares;
  const parked = Math.max(1, count - 2 ** others.length);
  return [
    ...supermove(moveOf(source, spare, parked), others),
    ...supermove(moveOf(source, target, count - parked), others),
    ...supermove(moveOf(spare, target, parked), others),
  ];
}

/** How many cards can be picked up together. @param {Position} position @param {number} source */
export function movableCount(position, source) {
  const cards = cardsAt(position, source);
  return source === WASTE ? Math.min(1, cards.length) : runLength(cards);
}

/**
 * Every place that takes the top `count` cards.
 * @param {Variant} variant @param {Position} position @param {number} source @param {number} count
 */
export const targets = (variant, position, source, count) =>
  [FOUNDATION, ...position.tableau.keys()].filter(
    (target) => plan(variant, position, moveOf(source, target, count)).moves,
  );

/**
 * What a tap does: home, or else the next pile to the right that the cards build on, or else an empty pile.
 * @param {Variant} variant @param {Position} position @param {number} source @param {number} count
 * @returns {Plan}
 */
export function obviousMove(variant, position, source, count) {
  const cards = cardsAt(position, source);
  const card = cards[cards.length - count];
  if (count === 1 && fitsHome(position, card)) return { moves: [moveOf(source, FOUNDATION)] };

  const { tableau } = position;
  const first = Math.max(source + 1, 0);
  const open = tableau
    .map((_, step) => (first + step) % tableau.length)
    .filter((pile) => pile !== source && fitsOn(tableau[pile], card));
  const wholePile = source !== WASTE && count === cards.length;
  const target = open.find((pile) => tableau[pile].length > 0) ?? (wholePile ? undefined : open[0]);
  if (target !== undefined) return plan(variant, position, moveOf(source, target, count));

  return { reason: whyStuck(card, wholePile) };
}

/** What a card is waiting for. @param {string} card @param {boolean} atBottom an empty pile would then not help */
function whyStuck(card, atBottom) {
  const above = NEXT_UP[card];
  if (!above) return because(atBottom ? "cannot.staysHere" : "cannot.needsGap", { card: label(card) });
  const key = atBottom ? "cannot.needsCard" : "cannot.needsCardOrGap";
  return because(key, { card: label(card), above: label(above) });
}

/**
 * Whether going home cannot hurt. Once every copy of the card below is home, nothing can be built on this one,
 * and each of its twins has a foundation waiting.
 * @param {Position} position @param {string} card
 */
export const isSafe = (position, card) =>
  fitsHome(position, card) && position.foundations[card[1]].every((height) => height >= RANK[card] - 1);

/**
 * Sends home every card that is safe, and each that this makes safe.
 * @param {Position} position @param {(place: number, index: number) => boolean} [spared] cards to leave alone
 */
export function safeMoves(position, spared = () => false) {
  const scratch = copy(position);
  /** @type {Move[]} */
  const moves = [];
  for (;;) {
    const source = sources(scratch).find((place) => {
      const cards = cardsAt(scratch, place);
      return isSafe(scratch, cards[cards.length - 1]) && !spared(place, cards.length - 1);
    });
    if (source === undefined) return moves;
    moves.push(moveOf(source, FOUNDATION));
    push(scratch, moveOf(source, FOUNDATION));
  }
}
