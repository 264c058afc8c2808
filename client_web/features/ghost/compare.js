/** Two runs of one deal, side by side. It touches no DOM. */

import { t } from "../../i18n/index.js";
import { formatGap } from "../../race/splits.js";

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
