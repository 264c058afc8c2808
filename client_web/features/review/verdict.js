/** A review in words. They claim only what the solver proved. */

import { t } from "../../i18n/index.js";

/**
 * @param {import("../../net/protocol.js").Review} review
 * @param {{ played: string, better: string }} moves the two ways on from the last winnable position, in words
 * @returns {{ title: string, text: string }}
 */
export function verdict({ winnable_until: until, line, blunder, proved }, moves) {
  const params = { ...moves, number: (until ?? 0) + 1, count: line?.length ?? 0 };
  /** @param {"unwinnable" | "noWinFound" | "flawless" | "stillWinnable" | "blunder" | "likelyBlunder"} finding */
  const words = (finding) => ({
    title: t(`review.${finding}.title`, params),
    text: t(`review.${finding}.text`, params),
  });

  if (until === null) return words(proved ? "unwinnable" : "noWinFound");
  if (!line?.length) return words("flawless");
  if (!blunder) return words("stillWinnable");
  return words(proved ? "blunder" : "likelyBlunder");
}
