/** How to share a space among boards. */

import { measure } from "../../table/layout.js";
import { PILE_GROWTH } from "./tile.js";

/** These two are set in wall.css. */
const GAP = 6;
const HEAD = 26;
/** Rather than shrink boards below this, the wall scrolls. */
const NARROWEST = 164;
const LOWEST = 116;
/** A board has no use for more height than this many widths. */
const TALLEST = 1.75;
/** A board's height, in widths, on a wall that scrolls. */
const SCROLLING_SHAPE = 0.62;
/** Piles folded into two rows are hard to tell from the next board's, so their cards count for less. */
const FOLDED = 0.6;

/**
 * The grid that gives `count` boards the largest cards.
 * @param {import("../../games/game.js").Variant} variant @param {number} count
 * @param {{ width: number, height: number }} space
 */
export function bestGrid(variant, count, { width, height }) {
  const share = (/** @type {number} */ length, /** @type {number} */ parts) =>
    Math.floor((length + GAP) / parts - GAP);
  const most = Math.max(1, Math.min(count, Math.floor((width + GAP) / (NARROWEST + GAP))));
  let best = { columns: most, rowHeight: Math.round(HEAD + share(width, most) * SCROLLING_SHAPE), card: 0 };
  for (let columns = 1; columns <= most; columns++) {
    const across = share(width, columns);
    const rowHeight = Math.min(share(height, Math.ceil(count / columns)), Math.round(across * TALLEST));
    const { w, rows } = measure(variant, across, rowHeight - HEAD, variant.depth + PILE_GROWTH);
    const card = rows > 1 ? w * FOLDED : w;
    if (rowHeight >= LOWEST && card >= best.card) best = { columns, rowHeight, card };
  }
  return best;
}
