/** Where a run's time went. It touches no DOM. */

import { reachedAt } from "../../race/splits.js";

/** @import { Curve } from "../../race/chart.js" */
/** @import { Turn } from "./lines.js" */

const MOST_PAUSES = 3;
const SHORTEST_PAUSE_MS = 3000;
/** A pause is at least this many times the player's usual wait. */
const UNUSUAL = 2;

/** The longest first. @param {Turn[]} turns */
export function longestPauses(turns) {
  const longestFirst = turns.toSorted((one, other) => other.waitedMs - one.waitedMs);
  const usual = longestFirst[Math.ceil(turns.length / 2)]?.waitedMs ?? 0;
  const least = Math.max(SHORTEST_PAUSE_MS, UNUSUAL * usual);
  return longestFirst.slice(0, MOST_PAUSES).filter(({ waitedMs }) => waitedMs >= least);
}

/**
 * How long each took to get `from` so many cards home `to` so many: by quarters of the pack, as far as both got.
 * @param {Curve} own @param {Curve} rival @param {number} total
 */
export function stretches(own, rival, total) {
  const furthest = (/** @type {Curve} */ curve) => curve.reduce((most, [, home]) => Math.max(most, home), 0);
  const [both, quarter] = [Math.min(furthest(own), furthest(rival)), total / 4];
  return Array.from({ length: Math.ceil(both / quarter) }, (_, index) => {
    const [from, to] = [index * quarter, Math.min((index + 1) * quarter, both)];
    const took = (/** @type {Curve} */ curve) =>
      (reachedAt(curve, to) ?? 0) - ((from && reachedAt(curve, from)) || 0);
    return { from, to, ownMs: took(own), rivalMs: took(rival) };
  });
}
