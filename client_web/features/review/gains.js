/** Why a better line is better, as far as that can be told from the board. It touches no DOM. */

import { RANK } from "../../games/cards.js";
import { rulesOf } from "../../games/families.js";
import { cardsFaceDown, cardsHome, fitsOn } from "../../games/game.js";
import { CELLS, FOUNDATION } from "../../games/moves.js";

/** @import { Position, Variant } from "../../games/game.js" */
/** @import { Move } from "../../games/moves.js" */

/** @typedef {{ kind: keyof typeof MEASURES, count: number }} Gain */
/** A habit that would have helped. @typedef {Gain["kind"] | "ending" | "early" | "cells" | "kings" | "plan"} Tip */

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
  uncovered: measure(6, (position) => -cardsFaceDown(position)),
  waste: measure(2, ({ waste }) => -waste.length),
  pack: measure(2, ({ stock, waste }) => -stock - waste.length),
  blockers: measure(
    1.5,
    ({ tableau }, variant) => -tableau.reduce((sum, pile) => sum + blockers(variant, pile), 0),
  ),
  home: measure(1, cardsHome),
};

/**
 * What `better` has over `played`, the weightiest first. With one pass through the stock, both must have drawn as often.
 * @param {Variant} variant @param {Position} played @param {Position} better @returns {Gain[]}
 */
export function gainsOver(variant, played, better) {
  /** @type {Gain["kind"][]} */
  const kinds = rulesOf(variant).redeals
    ? ["uncovered", "pack", "home"]
    : ["gaps", "waste", "blockers", "home"];
  const weight = (/** @type {Gain} */ { kind, count }) => MEASURES[kind].worth * count;
  return kinds
    .map((kind) => ({ kind, count: MEASURES[kind].of(better, variant) - MEASURES[kind].of(played, variant) }))
    .filter(({ count }) => count > 0)
    .sort((one, other) => weight(other) - weight(one))
    .slice(0, MOST_GAINS);
}

/** The tip for a move that lost a game in which every card could be seen.
 * @param {Variant} variant @param {Position} position @param {Move} move @returns {Tip}
 */
export function tipForBlunder(variant, { tableau }, { target }) {
  const { alternates, kingsOnly } = rulesOf(variant);
  if (!alternates) return "ending";
  if (target === FOUNDATION) return "early";
  if (CELLS.includes(target)) return "cells";
  if (tableau[target]?.length === 0) return kingsOnly ? "kings" : "gaps";
  return "plan";
}
