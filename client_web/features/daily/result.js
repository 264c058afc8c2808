/** A daily result in words, and as a message that gives away no card. */

import { packSize } from "../../games/cards.js";
import { facts, formatTime, gameName, isolate, ordinal, t } from "../../i18n/index.js";
import { shareUrl } from "../../ui/share.js";

/** @import { Leaderboard, Variant } from "../../net/protocol.js" */
/** @typedef {{ home: number, time_ms?: number | null }} Result */

const SQUARES = 10;

/** @param {Result} result @param {Variant} variant */
export function describeResult({ home, time_ms }, variant) {
  const total = packSize(variant);
  return home === total
    ? t("daily.result.won", { time: formatTime(time_ms ?? 0) })
    : t("daily.result.cards", { home, total });
}

/** "3rd of 120". @param {number} place @param {number} total */
export const placeOutOf = (place, total) => t("daily.result.place", { place: ordinal(place), total });

/**
 * @param {{ origin: string | null }} connection
 * @param {{ variant: Variant, day: string, result: Result, leaderboard: Leaderboard | null, league?: string, streak: number }} attempt
 *   `league` names the league whose `leaderboard` it is. Its link would let any reader join, so the public one is given.
 */
export function shareText(connection, { variant, day, result, leaderboard, league, streak }) {
  const filled = Math.floor((SQUARES * result.home) / packSize(variant));
  const place =
    leaderboard?.date === day &&
    leaderboard.standing &&
    placeOutOf(leaderboard.standing.place, leaderboard.total);
  const standing =
    place &&
    (league
      ? t("daily.share.place.league", { place, league: isolate(league) })
      : t("daily.share.place.public", { place }));
  return [
    facts(t("daily.share.title", { day }), gameName(variant)),
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    facts(describeResult(result, variant), standing, streak > 1 && t("daily.streak", { count: streak })),
    shareUrl(connection, `/daily/${variant.id}`).url,
  ].join("\n");
}
