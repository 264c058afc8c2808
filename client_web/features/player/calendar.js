/** A month of dailies: which days were played, and which won. Each day leads to its leaderboard and its deal. */

import { formatNumber, t } from "../../i18n/index.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";
import { formatPeriod, monthOf, periodName, shift } from "../daily/dates.js";

/** @import { Profile } from "../../net/protocol.js" */

/** Any Monday would do: weeks start on one, as the daily's run from easy to hard does. */
const A_MONDAY = "2024-01-01";

/** From 1 for Monday to 7. @param {string} day */
const weekdayOf = (day) => new Date(day).getUTCDay() || 7;

/** @param {string} month */
function daysOf(month) {
  const days = [];
  for (let day = `${month}-01`; day.startsWith(month); day = shift(day, 1)) days.push(day);
  return days;
}

/** The game that was played on a day: the usual one, if it was among them. @param {Profile} profile @param {string} usual @param {string} day */
function gameOf({ entries, attempts }, usual, day) {
  const games = [...(entries ?? []), ...attempts]
    .filter(({ date }) => date === day)
    .map(({ variant }) => variant);
  return games.includes(usual) ? usual : (games[0] ?? usual);
}

/** @param {Profile} profile @param {string} usual @param {string} day */
function dayCell(profile, usual, day) {
  const { today, played, won } = profile;
  const number = formatNumber(Number(day.slice(8)));
  const style = { "grid-column": weekdayOf(day) };
  if (day > today) return h("span", { class: "muted", style, "aria-hidden": true }, number);
  const mark = (won.includes(day) && "won") || (played.includes(day) && "played");
  const label = mark ? t(`calendar.${mark}`, { date: periodName(day) }) : periodName(day);
  return h(
    "a",
    {
      href: `/daily/${gameOf(profile, usual, day)}/${day}`,
      class: mark,
      style,
      title: label,
      "aria-label": label,
      "aria-current": day === today ? "date" : null,
    },
    number,
  );
}

/**
 * @param {Profile} profile
 * @param {{ month: string, variant: string, onTurn: (month: string) => void }} options a day without play leads to the game `variant`
 */
export function calendar(profile, { month, variant, onTurn }) {
  const weekdays = Array.from({ length: 7 }, (_, index) =>
    h("span", null, formatPeriod(shift(A_MONDAY, index), { weekday: "short" })),
  );
  return h(
    "div",
    { class: "stack month" },
    h(
      "div",
      { class: "stepper period" },
      iconButton("previous", t("calendar.previous"), () => onTurn(shift(month, -1))),
      h("b", { "aria-live": "polite" }, periodName(month)),
      iconButton("next", t("calendar.next"), () => onTurn(shift(month, 1)), {
        disabled: month >= monthOf(profile.today),
      }),
    ),
    h("div", { class: "calendar weekdays", "aria-hidden": true }, weekdays),
    h(
      "div",
      { class: "calendar" },
      daysOf(month).map((day) => dayCell(profile, variant, day)),
    ),
    h(
      "p",
      { class: "legend detail", "aria-hidden": true },
      [h("i", { class: "played" }), t("player.played")],
      [h("i", { class: "won" }), t("player.won")],
    ),
  );
}
