/** Why a better line is better, as far as that can be counted on the board. It touches no DOM. */

import { RANK } from "../../games/cards.js";
import { cardsHome } from "../../games/game.js";

/** @import { Position } from "../../games/game.js" */

/** @typedef {{ kind: keyof typeof MEASURES, count: number }} Gain */

const MOST_GAINS = 3;

/** The cards that lie above a lower card of their suit. A run counts once, as it is one obstacle. @param {string[]} pile */
const blockers = (pile) =>
  pile.filter(
    (card, depth) =>
      !(pile[depth - 1]?.[1] === card[1] && RANK[pile[depth - 1]] === RANK[card] + 1) &&
      pile.slice(0, depth).some((under) => under[1] === card[1] && RANK[under] < RANK[card]),
  ).length;

/** More is better in each. `worth` only decides which are named first. */
const MEASURES = {
  gaps: {
    worth: 6,
    of: (/** @type {Position} */ { tableau }) => tableau.filter((pile) => !pile.length).length,
  },
  waste: { worth: 2, of: (/** @type {Position} */ { waste }) => -waste.length },
  blockers: {
    worth: 1.5,
    of: (/** @type {Position} */ { tableau }) => -tableau.reduce((sum, pile) => sum + blockers(pile), 0),
  },
  home: { worth: 1, of: cardsHome },
};

/**
 * What `better` has over `played`, the weightiest first. Both must have the same stock.
 * @param {Position} played @param {Position} better @returns {Gain[]}
 */
export function gainsOver(played, better) {
  const kinds = /** @type {Gain["kind"][]} */ (Object.keys(MEASURES));
  const weight = (/** @type {Gain} */ { kind, count }) => MEASURES[kind].worth * count;
  return kinds
    .map((kind) => ({ kind, count: MEASURES[kind].of(better) - MEASURES[kind].of(played) }))
    .filter(({ count }) => count > 0)
    .sort((one, other) => weight(other) - weight(one))
    .slice(0, MOST_GAINS);
}
