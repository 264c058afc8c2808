/** Cards, piles and moves in words. People count piles from 1. */

import { label, RANK, SUITS, UNSEEN } from "../games/cards.js";
import { cardsAt, cardsHome } from "../games/game.js";
import { FOUNDATION, STOCK, WASTE } from "../games/moves.js";

/** @import { Position } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

const RANK_NAMES = "none ace 2 3 4 5 6 7 8 9 10 jack queen king".split(" ");
const SUIT_NAMES = ["spades", "hearts", "diamonds", "clubs"];

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} card */
export const spoken = (card) =>
  card === UNSEEN
    ? "a card being turned"
    : `${RANK_NAMES[RANK[card]]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;

/** Spells out the suit symbols in a sentence, which screen readers skip or misname. @param {string} text */
export const aloud = (text) =>
  text.replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, symbol) =>
    spoken((rank === "10" ? "T" : rank) + SUITS["♠♥♦♣".indexOf(symbol)]),
  );

/** @param {number} place */
const nameOf = (place) => (place === WASTE ? "Waste" : `Pile ${place + 1}`);

/** Everything that can be seen of a place, top card first. @param {Position} position @param {number} place */
export function describePlace(position, place) {
  if (place === STOCK) return `Stock, ${position.stock ? counted(position.stock, "card") : "empty"}`;
  if (place === FOUNDATION) {
    const suits = [...SUITS].map(
      (suit, i) =>
        `${SUIT_NAMES[i]}: ${position.foundations[suit].map((rank) => RANK_NAMES[rank]).join(", ")}`,
    );
    return `Foundations, ${counted(cardsHome(position), "card")} home. ${suits.join("; ")}`;
  }
  const [top, ...under] = cardsAt(position, place).toReversed().map(spoken);
  if (!top) return `${nameOf(place)}, empty`;
  const listed = place === WASTE ? under.slice(0, 3) : under;
  const rest = under.length > listed.length ? ` and ${under.length - listed.length} more` : "";
  return `${nameOf(place)}, ${top}${under.length > 0 ? `, over ${listed.join(", ")}${rest}` : ""}`;
}

/** The cards that a move takes. @param {Position} position @param {number} source @param {number} count */
export function describeCards(position, source, count) {
  const cards = cardsAt(position, source).slice(-count).map(label);
  return count === 1 ? cards[0] : `${cards[0]} to ${cards[count - 1]}`;
}

/** Such as "5♠ onto 6♠". @param {Position} position as it is before the move @param {Move} move */
export function describeMove(position, { source, target, count }) {
  if (source === STOCK) return "Draw a card";
  const cards = describeCards(position, source, count) + (source === WASTE ? " from the waste" : "");
  if (target === FOUNDATION) return `${cards} home`;
  const onto = position.tableau[target].at(-1);
  return `${cards} ${onto ? `onto ${label(onto)}` : "into an empty pile"}`;
}

/** What a screen reader hears after a move. @param {Position} position as it was before @param {Move} move */
export function describePlay(position, move) {
  const where = move.target === FOUNDATION ? "" : `, pile ${move.target + 1}`;
  const uncovered = cardsAt(position, move.source).at(-move.count - 1);
  const left = `${nameOf(move.source)} ${uncovered ? `shows ${spoken(uncovered)}` : "is empty"}`;
  return aloud(`${describeMove(position, move)}${where}. ${left}.`);
}
