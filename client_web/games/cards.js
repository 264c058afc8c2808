/** Cards are their own notation: a rank and a suit, such as `TS` or `AH`. */

export const RANKS = "A23456789TJQK";
export const SUITS = "SHDC";

/** Stands in for a card that has been turned up, and that the server has yet to name. */
export const UNSEEN = "??";
/** Stands for a face-down card, where a pile is drawn. */
export const BACK = "##";

/** One deck, in the order that the deal numbers it. */
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** From 1 for an ace to 13 for a king. */
export const RANK = Object.fromEntries(DECK.map((card, index) => [card, (index % 13) + 1]));

/** @param {string} card */
export const isRed = (card) => card[1] === "H" || card[1] === "D";

/** How many cards a game is played with. @param {{ decks: number }} variant */
export const packSize = ({ decks }) => decks * DECK.length;

/** Without one, a game hides no card. @param {{ draws?: number }} variant */
export const hasStock = ({ draws }) => draws !== 0;

/** The card as a player reads it: `10♥` for `TH`. @param {string} card */
export const label = (card) => (card[0] === "T" ? "10" : card[0]) + "♠♥♦♣"[SUITS.indexOf(card[1])];
