/** What sets each family of games apart. The rest of games/ asks this, and never a game's name. */

import { DECK, isRed, RANK, SUITS } from "./cards.js";

/** @import { Position, Variant } from "./game.js" */

/**
 * @typedef {object} Rules
 * @property {Record<string, string[]>} liesOn for each card, those that it may be built on
 * @property {(position: Position, card: string) => boolean} isSpare whether no win needs this card on a pile
 * @property {boolean} [alternates] whether piles are built in alternating colours, and not in suit
 * @property {number} [cells]
 * @property {boolean} [hasNumberedDeals] those of Microsoft's FreeCell
 * @property {boolean} [faceDown] each pile is dealt a card more than the last, and only its top card shows
 * @property {boolean} [kingsOnly] into an empty pile
 * @property {boolean} [redeals] a draw on an empty stock turns the waste over, and a draw need not be alone
 * @property {boolean} [comesBack] a card can come back from a foundation
 */

/** @param {(card: string, above: string) => boolean} matches */
const building = (matches) =>
  Object.fromEntries(
    DECK.map((card) => [
      card,
      DECK.filter((above) => RANK[above] === RANK[card] + 1 && matches(card, above)),
    ]),
  );

const ALTERNATING = { alternates: true, liesOn: building((card, above) => isRed(card) !== isRed(above)) };

/** How far the card is above the lower foundation of the other colour, and the other of its own.
 * @param {Position} position @param {string} card
 */
function leads({ foundations }, card) {
  const behind = (/** @type {boolean} */ red) =>
    [...SUITS].filter((suit) => isRed(`A${suit}`) === red).map((suit) => RANK[card] - foundations[suit][0]);
  return { other: Math.max(...behind(!isRed(card))), own: Math.max(...behind(isRed(card))) };
}

/** Whatever could lie on it can go home instead, and so can whatever could lie on that. @type {Rules["isSpare"]} */
function hasOnlyHomingFollowers(position, card) {
  const { other, own } = leads(position, card);
  return other <= 2 && own <= 3;
}

/** @type {Record<NonNullable<Variant["family"]>, Rules>} */
const FAMILIES = {
  "forty-thieves": {
    liesOn: building((card, above) => card[1] === above[1]),
    // Once every copy of the card below is home, nothing can be built on it, and each twin has a foundation waiting.
    isSpare: ({ foundations }, card) => foundations[card[1]].every((height) => height >= RANK[card] - 1),
  },
  freecell: {
    ...ALTERNATING,
    isSpare: (position, card) => leads(position, card).other <= 1 || hasOnlyHomingFollowers(position, card),
    cells: 4,
    hasNumberedDeals: true,
  },
  klondike: {
    ...ALTERNATING,
    isSpare: hasOnlyHomingFollowers,
    faceDown: true,
    kingsOnly: true,
    redeals: true,
    comesBack: true,
  },
};

/** @param {Variant} variant */
export const rulesOf = ({ family = "forty-thieves" }) => FAMILIES[family];

/** How many cards a draw turns: 0 in a game with no stock. @param {Variant} variant */
export const drawSize = ({ draws = 1 }) => draws;
