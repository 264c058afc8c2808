/** Why a better line is better in the Forty Thieves games, as far as that can be counted on the board. It touches no DOM. */

import { RANK } from "../../games/cards.js";
import { cardsHome, fitsOn } from "../../games/game.js";

/** @import { Position, Variant } from "../../games/game.js" */

/** @typedef {{ kind: keyof typeof MEASURES, count: number }} Gain */

const MOST_GAINS = 3;

/** The cards that lie above a lower card of their suit. A run counts once, as it is one obstacle.
 * @param {Variant} variant @param {string[]} pile
 */
const blockers = (variant, pile) =>
  pile.filter((card, depth) => {
    const under = pile.slice(0, depth);
    return !fitsOn(variant, under, card) && under.some((low) => low[1] === card[1] && RANK[low] < RANK[card]);
  }).length;

/** @param {number} worth decides which are named first @param {(position: Position, variant: Variant) => number} of more is better */
const measure = (worth, of) => ({ worth, of });

const MEASURES = {
  gaps: measure(6, ({ tableau }) => tableau.filter((pile) => !pile.length).length),
  waste: measure(2, ({ waste }) => -waste.length),
  blockers: measure(
    1.5,
    ({ tableau }, variant) => -tableau.reduce((sum, pile) => sum + blockers(variant, pile), 0),
  ),
  home: measure(1, cardsHome),
};

/**
 * What `better` has over `played`, the weightiest first. Both must have the same stock.
 * @param {Variant} variant @param {Position} played @param {Position} better @returns {Gain[]}
 */
export function gainsOver(variant, played, better) {
  const kinds = /** @type {Gain["kind"][]} */ (Object.keys(MEASURES));
  const weight = (/** @type {Gain} */ { kind, count }) => MEASURES[kind].worth * count;
  return kinds
    .map((kind) => ({ kind, count: MEASURES[kind].of(better, variant) - MEASURES[kind].of(played, variant) }))
    .filter(({ count }) => count > 0)
    .sort((one, other) => weight(other) - weight(one))
    .slice(0, MOST_GAINS);
}
