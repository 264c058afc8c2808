/** A review in words. They claim as fact only what the solver proved, and call the rest an estimate. */

import { formatPercent, t } from "../../i18n/index.js";
import { costliestFirst, isMistake, percentages } from "./findings.js";

/** @import { Review } from "../../net/protocol.js" */
/** @import { Findings, Moment } from "./findings.js" */

/** A game that began with less of a chance than this was always likely to be lost. */
const LONG_ODDS = 0.25;

/**
 * What the solver found with the stock in view.
 * @param {Review} review @param {{ played: string, better: string }} moves the two ways on from the last winnable position
 * @param {number} [start] where a try from a position began
 */
export function hindsight({ winnable_until: until, line, blunder, proved }, moves, start = 0) {
  const params = { ...moves, number: (until ?? 0) + 1, count: line?.length ?? 0 };
  /** @param {"unwinnable" | "noWinFound" | "lostBefore" | "likelyLostBefore" | "flawless" | "stillWinnable" | "blunder" | "likelyBlunder"} finding */
  const words = (finding) => ({
    title: t(`review.${finding}.title`, params),
    text: t(`review.${finding}.text`, params),
  });

  if (until === null) return words(proved ? "unwinnable" : "noWinFound");
  if (until < start) return words(proved ? "lostBefore" : "likelyLostBefore");
  if (!line?.length) return words("flawless");
  if (!blunder) return words("stillWinnable");
  return words(proved ? "blunder" : "likelyBlunder");
}

/** The one that is proved, or else the one that cost the most. @param {Moment[]} moments @returns {Moment | undefined} */
const worst = (moments) => moments.find(({ kind }) => kind === "proved") ?? costliestFirst(moments)[0];

/** @param {Moment} mistake @param {boolean} won */
function blame(mistake, won) {
  const { moves, last, kind, better } = mistake;
  const params = { ...percentages(mistake), number: moves + 1, last };
  const finding = won ? "risky" : kind === "proved" ? "proved" : "costly";
  return {
    title: t(`review.${finding}.${last - moves > 1 ? "moves" : "move"}`, params),
    text: [t(`review.${finding}.text`, params), better?.note].join(" ").trim(),
    at: moves,
  };
}

/** A loss with no mistake in it. @param {Moment[]} moments @param {number} first the chance at the deal */
function acquittal(moments, first) {
  const blow = worst(moments.filter(({ kind }) => kind === "badLuck"));
  if (blow) {
    const params = { ...percentages(blow), number: blow.last };
    return { title: t("review.unlucky.title"), text: t("review.unlucky.text", params), at: blow.moves };
  }
  const finding = first < LONG_ODDS ? "longOdds" : "slipped";
  const text = t(`review.${finding}.text`, { chance: formatPercent(first) });
  return { title: t(`review.${finding}.title`), text, at: 0 };
}

/**
 * The verdict by what the player could know, and the place that shows it. Null where hindsight says all there is.
 * @param {Pick<Findings, "review" | "moments" | "points" | "start">} findings
 */
export function lesson({ review, moments, points, start }) {
  const { winnable_until, line, blunder, proved } = review;
  if ((winnable_until ?? -1) < start && proved) return null;
  const mistake = worst(moments.filter(isMistake));
  if (mistake) return blame(mistake, line?.length === 0);
  return blunder && points.length ? acquittal(moments, points[0][1]) : null;
}
