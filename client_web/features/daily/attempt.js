/** The panels from which a deal is played: today's, once and ranked, or a past day's, for practice. */

import { hasStock, packSize } from "../../games/cards.js";
import { formatDuration, rich, t } from "../../i18n/index.js";
import { linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";
import { copyButton } from "../../ui/share.js";
import { localTime, nextDeal, periodName } from "./dates.js";
import { describeResult, shareText } from "./result.js";

/** @import { Connection } from "../../net/connection.js" */
/** @import { DayLeaderboard, Leaderboard, Profile, Variant } from "../../net/protocol.js" */
/** @import { StartButton } from "../../race/start-button.js" */

/**
 * @typedef {object} Today
 * @property {Variant} variant
 * @property {Profile | null} profile
 * @property {Leaderboard | null} leaderboard for the place in a shared result
 * @property {string} [league] the name of that leaderboard's league, if it is not the public one
 * @property {StartButton} start
 */

/** Today's attempt at a game, or yesterday's while that is still under way. @param {Profile} profile @param {Variant} variant */
export const currentAttempt = ({ attempts, today }, { id }) =>
  attempts.find(({ variant, date, result }) => variant === id && (date === today || !result));

/** @param {Connection} connection @param {Today} today @param {Profile} profile */
function attemptState(connection, { variant, leaderboard, league, start }, profile) {
  const attempt = currentAttempt(profile, variant);
  if (!attempt)
    return [
      h(
        "p",
        null,
        t(hasStock(variant) ? "daily.terms" : "daily.terms.nothingHidden", {
          duration: formatDuration(variant.time_limit),
        }),
      ),
      start.view(t("daily.start"), { type: "daily", variant: variant.id }),
    ];

  const { date: day, code, result } = attempt;
  if (!result)
    return [
      h("p", null, t(day === profile.today ? "daily.underWay" : "daily.underWay.yesterday")),
      linkButton(t("daily.resume"), `/r/${code}`, { kind: "primary large" }),
    ];

  const message = shareText(connection, {
    variant,
    day,
    result,
    leaderboard,
    league,
    streak: profile.streak.current,
  });
  return [
    h("p", { class: "daily-score" }, describeResult(result, variant)),
    h("div", { class: "meter", "aria-hidden": true, style: { "--share": result.home / packSize(variant) } }),
    result.left_off && h("p", { class: "note" }, t(result.program ? "daily.byProgram" : "daily.tooFast")),
    h(
      "div",
      { class: "row even" },
      !result.left_off && copyButton(t("daily.copyResult"), message, "primary"),
      linkButton(t("daily.yourGame"), `/r/${code}`),
    ),
  ];
}

/** @param {Connection} connection @param {Today} today */
export function todayPanel(connection, today) {
  const { profile } = today;
  const count = profile?.streak.current ?? 0;
  return h(
    "section",
    { class: "panel stack attempt" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("daily.todaysDeal")),
      count > 1 && h("a", { class: "badge accent", href: "/me" }, t("daily.streak", { count })),
    ),
    h("div", { class: "stack" }, profile && attemptState(connection, today, profile)),
    h("p", { class: "detail" }, nextDeal(connection.now())),
  );
}

/** Nothing for a day that had no deal. @param {DayLeaderboard} day @param {StartButton} start */
export function pastPanel({ variant, date, seed, commitment, grade, public_at }, start) {
  if (!commitment) return null;
  const content = seed
    ? [
        h("p", null, t(`daily.past.${grade}`)),
        start.view(t("daily.past.play"), { type: "create", variant, solo: true, seed }),
        h("p", { class: "detail" }, rich("daily.past.seed", { seed: h("code", null, seed) })),
      ]
    : h("p", null, t("daily.past.secret", { time: localTime(public_at) }));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("daily.past.title", { date: periodName(date) })),
    content,
  );
}
