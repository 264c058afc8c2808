/** Cards, piles and moves in words. People count piles from 1. */

import { label, RANK, SUITS, UNSEEN } from "../games/cards.js";
import { drawSize } from "../games/families.js";
import { cardsAt, cardsHome } from "../games/game.js";
import { CELLS, FOUNDATION, STOCK, SUIT_FOUNDATIONS, WASTE } from "../games/moves.js";
import { formatList, formatNumber, t } from "../i18n/index.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

/** @type {Record<number, "none" | "ace" | "jack" | "queen" | "king">} */
const NAMED_RANKS = { 0: "none", 1: "ace", 11: "jack", 12: "queen", 13: "king" };
/** How many of the waste's covered cards a screen reader lists. */
const WASTE_LISTED = 3;

/** @param {number} rank */
const rankName = (rank) => (rank in NAMED_RANKS ? t(`rank.${NAMED_RANKS[rank]}`) : formatNumber(rank));

/** "10 of hearts". @param {string} card */
export function cardName(card) {
  if (card === UNSEEN) return t("card.unseen");
  const suit = /** @type {"S" | "H" | "D" | "C"} */ (card[1]);
  return t(`card.${suit}`, { rank: rankName(RANK[card]) });
}

/** Spells out each "10♥" in a text, because screen readers skip or misname the symbols. @param {string} text */
export const aloud = (text) =>
  text.replace(/(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, symbol) =>
    cardName((rank === "10" ? "T" : rank) + SUITS["♠♥♦♣".indexOf(symbol)]),
  );

/** @param {number} place any but the stock */
export function pileName(place) {
  if (place === FOUNDATION) return t("pile.foundations");
  const suit = /** @type {"S" | "H" | "D" | "C" | undefined} */ (SUITS[SUIT_FOUNDATIONS.indexOf(place)]);
  if (suit) return t(`pile.foundation.${suit}`);
  if (CELLS.includes(place)) return t("pile.cell", { number: CELLS.indexOf(place) + 1 });
  return place === WASTE ? t("pile.waste") : t("pile.numbered", { number: place + 1 });
}

/** Everything that can be seen of a place, top card first. @param {Position} position @param {number} place */
export function describePlace(position, place) {
  if (place === STOCK)
    return position.stock ? t("pile.stock", { count: position.stock }) : t("pile.stock.empty");
  if (place === FOUNDATION) {
    const [spades, hearts, diamonds, clubs] = [...SUITS].map((suit) =>
      formatList(position.foundations[suit].map(rankName)),
    );
    return t("pile.home", { count: cardsHome(position), spades, hearts, diamonds, clubs });
  }
  const pile = pileName(place);
  const cards = cardsAt(position, place).slice(SUIT_FOUNDATIONS.includes(place) ? -1 : 0);
  const listed = (place === WASTE ? cards.slice(-1 - WASTE_LISTED) : cards).toReversed();
  const [card, ...under] = listed.map(cardName);
  if (!card) return t("pile.empty", { pile });
  if (cards.length > listed.length) under.push(t("pile.unlisted", { count: cards.length - listed.length }));
  const count = position.face_down?.[place];
  if (count) under.push(t("pile.faceDown", { count }));
  return under.length
    ? t("pile.several", { pile, card, cards: formatList(under) })
    : t("pile.single", { pile, card });
}

/** The top `count` cards of a pile. @param {Position} position @param {number} source @param {number} count */
export function describeCards(position, source, count) {
  const cards = cardsAt(position, source).slice(-count).map(label);
  return count === 1 ? cards[0] : t("card.run", { first: cards[0], last: cards[count - 1] });
}

/** Such as "5♠ onto 6♠". @param {Variant} variant @param {Position} position as it is before the move @param {Move} move */
export function describeMove(variant, position, { source, target, count }) {
  if (source === STOCK) {
    const cards = Math.min(position.stock, drawSize(variant));
    return cards > 1 ? t("move.draw.several", { cards }) : t(cards ? "move.draw" : "move.turnOver");
  }
  const [card, ...rest] = cardsAt(position, source).slice(-count).map(label);
  const single = source === WASTE ? "waste" : "card";
  if (target === FOUNDATION) return t(`move.${single}.home`, { card });
  if (CELLS.includes(target)) return t("move.card.intoCell", { card });
  const kind = rest.length ? "run" : single;
  const base = position.tableau[target].at(-1);
  const params = { card, count: rest.length };
  return base ? t(`move.${kind}.onto`, { ...params, base: label(base) }) : t(`move.${kind}.intoGap`, params);
}

/** @param {string[]} cards in the order turned @param {number} left in the stock */
export const describeDraw = (cards, left) =>
  t("table.drew", { card: formatList(cards.map(cardName)), count: left });

/** A draw that needs no word from the server, or else "". @param {Variant} variant @param {Position} position as it was before */
export function describeKnownDraw(variant, { stock, stock_cards }) {
  if (stock === 0) return t("table.turnedOver");
  const cards = stock_cards?.slice(0, drawSize(variant));
  return cards && !cards.includes(UNSEEN) ? describeDraw(cards, stock - cards.length) : "";
}

/** What a screen reader hears after a move. A card that turns up is announced once the server has named it.
 * @param {Variant} variant @param {Position} position as it was before @param {Move} move
 */
export function describePlay(variant, position, move) {
  const where = move.target < 0 ? "home" : "toPile";
  const params = {
    move: aloud(describeMove(variant, position, move)),
    source: pileName(move.source),
    target: move.target + 1,
  };
  const uncovered = cardsAt(position, move.source).at(-move.count - 1);
  if (uncovered) return t(`played.${where}.uncovering`, { ...params, card: cardName(uncovered) });
  return t(`played.${where}.${position.face_down?.[move.source] ? "turning" : "emptying"}`, params);
}
