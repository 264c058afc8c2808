/** A month of dailies: which days were played, and which won. Each day leads to its board and its deal. */

import { h } from "../../legacy/dom.js";
import { iconButton } from "../../legacy/icons.js";
import { liveList, setText } from "../../legacy/live.js";
import { monthOf, periodName, shift } from "../daily/dates.js";

/** @import { Profile } from "../daily/documents.js" */

const WEEKDAYS = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

/** @param {string} month */
function daysOf(month) {
  const days = [];
  for (let day = `${month}-01`; day.startsWith(month); day = shift(day, 1)) days.push(day);
  return days;
}

/** @param {string} variant the game whose boards the days lead to */
export function createCalendar(variant) {
  /** @param {{ day: string, mark: string, today: string }} facts */
  function cell({ day, mark, today }) {
    const number = Number(day.slice(8));
    const style = number === 1 ? { "grid-column": ((new Date(day).getUTCDay() + 6) % 7) + 1 } : null;
    if (day > today) return h("span", { class: "muted", style, "aria-hidden": true }, number);
    const label = [periodName(day), mark].filter(Boolean).join(", ");
    const current = day === today ? "date" : null;
    const href = `/daily/${variant}/${day}`;
    return h(
      "a",
      { href, class: mark, style, title: label, "aria-label": label, "aria-current": current },
      number,
    );
  }

  const grid = h("div", { class: "calendar" });
  const show = liveList(grid, cell);
  const title = h("b", { "aria-live": "polite" });
  const later = iconButton("next", "Next month", () => turn(1));
  /** @type {Profile | undefined} */
  let profile;
  let monthsAhead = 0;

  /** @param {number} steps */
  function turn(steps) {
    if (!profile) return;
    const { today, played, won } = profile;
    monthsAhead += steps;
    const month = shift(monthOf(today), monthsAhead);
    const markOf = (/** @type {string} */ day) =>
      won.includes(day) ? "won" : played.includes(day) ? "played" : "";
    show(daysOf(month).map((day) => ({ day, mark: markOf(day), today })));
    setText(title, periodName(month));
    later.disabled = !monthsAhead;
  }

  const element = h(
    "div",
    { class: "stack month" },
    h(
      "div",
      { class: "stepper period" },
      iconButton("previous", "Previous month", () => turn(-1)),
      title,
      later,
    ),
    h(
      "div",
      { class: "calendar weekdays", "aria-hidden": true },
      WEEKDAYS.map((name) => h("span", null, name)),
    ),
    grid,
    h(
      "p",
      { class: "legend detail", "aria-hidden": true },
      h("i", { class: "played" }),
      "Played",
      h("i", { class: "won" }),
      "Won",
    ),
  );
  return {
    element,
    /** @param {Profile} latest */
    update(latest) {
      profile = latest;
      turn(0);
    },
  };
}
