/** Two runs of one deal, side by side. It touches no DOM. */

import { t } from "../../i18n/index.js";
import { formatGap, reachedAt } from "../../race/splits.js";

/** @import { Curve } from "../../race/chart.js" */
/** @import { Entrant } from "../../race/racers.js" */

/**
 * Puts the server's places into words, with the margin.
 * @param {Entrant} mine @param {Entrant} ghost
 * @returns {import("../../race/results.js").Verdict}
 */
export function compare(mine, ghost) {
  const cards = mine.home - ghost.home;
  const ms = (ghost.time_ms ?? 0) - (mine.time_ms ?? 0);
  const lead = (ghost.place ?? 0) - (mine.place ?? 0);
  if (!lead) return { headline: t("verdict.deadHeat"), detail: t("ghost.tied") };
  const side = lead > 0 ? "ahead" : "behind";
  const byTime = mine.status === "won" ? "bothWon" : "byTime";
  const margin = cards ? "byCards" : byTime;
  const figures = { count: mine.home, cards: Math.abs(cards), time: formatGap(Math.abs(ms)) };
  return { headline: t(`ghost.${side}`), detail: t(`ghost.${side}.${margin}`, figures) };
}

/**
 * When each first had so many cards home, at the first card and at each quarter of the pack that either reached.
 * @param {Curve} mine @param {Curve} ghost @param {number} total
 */
export function splits(mine, ghost, total) {
  return [1, total / 4, total / 2, (3 * total) / 4, total]
    .map((home) => ({ home, mine: reachedAt(mine, home), ghost: reachedAt(ghost, home) }))
    .filter((split) => split.mine !== null || split.ghost !== null);
}
