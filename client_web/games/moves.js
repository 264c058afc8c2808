/** Moves and their notation: `draw`, `w>f`, `w>t3`, `t3>f`, `t3>t7`, `t3>t7x4`, `t3>c0` and `fS>t3`. */

import { SUITS } from "./cards.js";

// Tableau piles are numbered from 0, so the other places take negative numbers.
export const STOCK = -3;
export const WASTE = -2;
export const FOUNDATION = -1;
export const CELLS = [-4, -5, -6, -7];
/** In the order of `SUITS`. Only a card that comes back from a foundation needs to name it. */
export const SUIT_FOUNDATIONS = [-8, -9, -10, -11];

/** @typedef {{ source: number, target: number, count: number }} Move */

/** @type {Move} */
export const DRAW = { source: STOCK, target: WASTE, count: 1 };

/** Each place's name is at the index that is its number, without the sign. */
const NAMES = ["", "f", "w", "", ...CELLS.map((_, i) => `c${i}`), ...[...SUITS].map((suit) => `f${suit}`)];
const PATTERN =
  /^(?:(?:w|t\d{1,3})>(?:f|t\d{1,3})(?:x[1-9]\d{0,2})?|t\d{1,3}>c[0-3]|c[0-3]>f|(?:c[0-3]|f[SHDC])>t\d{1,3})$/;

/** @param {number} source @param {number} target @returns {Move} */
export const moveOf = (source, target, count = 1) => ({ source, target, count });

/** @param {number} place any but the stock */
export const placeName = (place) => (place < 0 ? NAMES[-place] : `t${place}`);

/** @param {string} name */
const placeOf = (name) => (name[0] === "t" ? Number(name.slice(1)) : -NAMES.indexOf(name));

/** @param {string} text @returns {Move} @throws {SyntaxError} */
export function parseMove(text) {
  if (text === "draw") return DRAW;
  if (!PATTERN.test(text)) throw new SyntaxError(`${JSON.stringify(text)} is not a move.`);
  const [source, target, count = 1] = text.split(/[>x]/);
  return moveOf(placeOf(source), placeOf(target), Number(count));
}

/** @param {Move} move */
export function formatMove({ source, target, count }) {
  if (source === STOCK) return "draw";
  return `${placeName(source)}>${placeName(target)}${count > 1 ? `x${count}` : ""}`;
}
