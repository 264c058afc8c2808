/** A player's best times and recent races. */

import { facts, formatDate, formatTime, gameName, t } from "../../i18n/index.js";
import { button, icon } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";
import { dayAt, formatPeriod } from "../daily/dates.js";
import { describeResult, placeOutOf } from "../daily/result.js";

/** @import { Connection } from "../../net/connection.js" */
/** @import { Profile, RaceResult } from "../../net/protocol.js" */

const KINDS_WITH_BEST_TIMES = /** @type {const} */ (["daily", "race", "solo"]);
const FIRST_SHOWN = 6;
/** @type {Intl.DateTimeFormatOptions} */
const SHORT_DATE = { day: "numeric", month: "short" };

/** The race's replay, or for a daily whose replay is still secret, its leaderboard. @param {Connection} connection @param {RaceResult} result */
function addressOf(connection, { race, variant, daily }) {
  const oldestSecretDay = dayAt(connection.now() - connection.variant(variant).time_limit * 1000);
  return daily && daily >= oldestSecretDay ? `/daily/${variant}/${daily}` : `/replay/${race}`;
}

/** @param {Connection} connection @param {RaceResult[]} best */
export function bestTimesPanel(connection, best) {
  /** @param {string} variant @param {string} kind */
  function cell(variant, kind) {
    const result = best.find((each) => each.variant === variant && each.kind === kind);
    if (!result) return h("td", { class: "muted" }, "–");
    return h("td", null, h("a", { href: addressOf(connection, result) }, formatTime(result.time_ms)));
  }
  const head = h(
    "tr",
    null,
    h("th", { scope: "col", class: "game" }, t("settings.game")),
    KINDS_WITH_BEST_TIMES.map((kind) => h("th", { scope: "col" }, t(`history.kind.${kind}`))),
  );
  const rows = connection.variants.map((variant) =>
    h(
      "tr",
      null,
      h("th", { scope: "row", class: "game" }, gameName(variant)),
      KINDS_WITH_BEST_TIMES.map((kind) => cell(variant.id, kind)),
    ),
  );
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("history.best")),
    h(
      "table",
      { class: "data best-times", "aria-label": t("history.best") },
      h("thead", null, head),
      h("tbody", null, rows),
    ),
  );
}

/** @param {Connection} connection @param {RaceResult} result @param {Profile["entries"]} entries */
function raceLine(connection, result, entries) {
  const { race, kind, place, racers, home, daily, started_at, left_off, paused } = result;
  const variant = connection.variant(result.variant);
  const date = daily ? formatPeriod(daily, SHORT_DATE) : formatDate(started_at, SHORT_DATE);
  const removed = entries?.some(
    (entry) => entry.removed && entry.date === daily && entry.variant === variant.id,
  );
  const about = facts(
    date,
    gameName(variant),
    t(`history.kind.${kind}`),
    left_off && t(result.program && daily ? "history.byProgram" : "history.tooFast"),
    paused && t("pause.wasPaused"),
  );
  return h(
    "li",
    { key: race },
    h(
      "a",
      { href: addressOf(connection, result) },
      h(
        "span",
        { class: "race-line" },
        describeResult(result, variant),
        h("small", { class: "detail" }, about),
        removed && h("small", { class: "detail" }, t("history.removed")),
      ),
      racers > 1 &&
        h("span", { class: ["badge", place === 1 && home > 0 && "accent"] }, placeOutOf(place, racers)),
      icon("next"),
    ),
  );
}

/** @param {Connection} connection @param {Profile} profile @param {{ expanded: boolean, onExpand: () => void }} options */
export function recentPanel(connection, { recent, entries }, { expanded, onExpand }) {
  const shown = expanded ? recent : recent.slice(0, FIRST_SHOWN);
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("history.recent")),
    shown.length > 0
      ? h(
          "ul",
          { class: "lines" },
          shown.map((result) => raceLine(connection, result, entries)),
        )
      : h("p", { class: "small muted" }, t("history.none")),
    shown.length < recent.length && button(t("history.showAll"), onExpand, { kind: "quiet small" }),
  );
}
