/** Moves and their notation: `draw`, `w>f`, `w>t3`, `t3>f`, `t3>t7`, `t3>t7x4`. */

// Tableau piles are numbered from 0, so the other places take negative numbers.
export const STOCK = -3;
export const WASTE = -2;
export const FOUNDATION = -1;

/** @typedef {{ source: number, target: number, count: number }} Move */

/** @type {Move} */
export const DRAW = { source: STOCK, target: WASTE, count: 1 };

const PATTERN = /^(?:w|t(\d{1,3}))>(?:f|t(\d{1,3}))(?:x([1-9]\d{0,2}))?$/;

/** @param {number} source @param {number} target @returns {Move} */
export const moveOf = (source, target, count = 1) => ({ source, target, count });

/** @param {string} text @returns {Move} @throws {SyntaxError} */
export function parseMove(text) {
  if (text === "draw") return DRAW;
  const match = PATTERN.exec(text);
  if (!match) throw new SyntaxError(`${JSON.stringify(text)} is not a move.`);
  return moveOf(Number(match[1] ?? WASTE), Number(match[2] ?? FOUNDATION), Number(match[3] ?? 1));
}

/** @param {Move} move */
export function formatMove({ source, target, count }) {
  if (source === STOCK) return "draw";
  const from = source === WASTE ? "w" : `t${source}`;
  const to = target === FOUNDATION ? "f" : `t${target}`;
  return `${from}>${to}${count > 1 ? `x${count}` : ""}`;
}
