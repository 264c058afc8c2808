/** The times of two runs of one deal, side by side. */

import { formatTime, t } from "../i18n/index.js";

/** @import { Curve } from "./chart.js" */

/** "0.04 s", "4.2 s", or "1:07.0" from a minute up. @param {number} ms */
export const formatGap = (ms) =>
  ms < 60_000
    ? t("format.gap", { seconds: ms < 100 ? ms / 1000 : Math.round(ms / 100) / 10 })
    : formatTime(ms);

/** When a run first had so many cards home, if it ever did. @param {Curve} curve @param {number} count */
export const reachedAt = (curve, count) => curve.find(([, home]) => home >= count)?.[0] ?? null;
