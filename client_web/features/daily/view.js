/** What the daily's page and a league's share: a choice of game and of day or month, and the panels that follow it. */

import { h } from "../../legacy/dom.js";
import { choiceField } from "../../legacy/fields.js";
import { iconButton } from "../../legacy/icons.js";
import { every, setText } from "../../legacy/live.js";
import { storage } from "../../lib/storage.js";
import { useStyles } from "../../ui/loading.js";
import { pastPanel, todayPanel } from "./attempt.js";
import { liveBoard } from "./board.js";
import { dayAt, isMonth, isPeriod, monthOf, periodName, shift } from "./dates.js";
import { followProfile } from "./follow.js";
import { histogramPanel } from "./histogram.js";

useStyles(import.meta.resolve("./daily.css"));
useStyles(import.meta.resolve("./leaders.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Board, Profile } from "./documents.js" */

const VARIANT_KEY = "impatience.daily";

/** The game that the player last looked at. @param {PageContext["connection"]} connection */
export const usualVariant = ({ variants }) =>
  variants.find(({ id }) => id === storage.get(VARIANT_KEY)) ?? variants[0];

/** Gives out signals, each of which ends the one before. @param {AbortSignal} outer */
function succession(outer) {
  let latest = new AbortController();
  outer.addEventListener("abort", () => latest.abort());
  return () => {
    latest.abort();
    latest = new AbortController();
    return latest.signal;
  };
}

/**
 * @param {PageContext} ctx whose `params` may name a `variant` and a `period`
 * @param {object} options
 * @param {string} options.path the page's address, without those two
 * @param {string} options.routes where its boards are read
 * @param {HTMLElement[]} options.panels more for the side column
 * @param {(profile: Profile) => void} [options.onProfile]
 * @param {(board: Board) => void} [options.onBoard]
 */
export function dailyView(ctx, { path, routes, panels, onProfile, onBoard }) {
  const { connection, params, signal } = ctx;
  const [nextGame, nextBoard] = [succession(signal), succession(signal)];
  let today = dayAt(connection.now());
  let variant =
    connection.variants.find(({ id }) => id === params.variant?.toLowerCase()) ?? usualVariant(connection);
  let period = isPeriod(params.period ?? "") && params.period <= today ? params.period : today;
  /** @type {Profile | undefined} */
  let profile;
  /** @type {ReturnType<typeof todayPanel>} */
  let attempt;

  const names = connection.variants.toSorted((a, b) => a.decks - b.decks).map(({ id, name }) => [id, name]);
  const games = choiceField("Game", Object.fromEntries(names), (id) => {
    variant = connection.variant(id);
    showGame();
  });
  const spans = choiceField("Standings for", { day: "Day", month: "Month" }, (span) => {
    const lastDay = shift(`${shift(monthOf(period), 1)}-01`, -1);
    if (span === "month") showPeriod(monthOf(period));
    else showPeriod(today.startsWith(period) ? today : lastDay);
  });
  const when = h("b", { "aria-live": "polite" });
  const later = iconButton("next", "Later", () => showPeriod(shift(period, 1)));
  const earlier = iconButton("previous", "Earlier", () => showPeriod(shift(period, -1)));
  const deals = h("div", { class: "stack daily-deals" });
  const side = h("div", { class: "stack daily-side" });
  const boardHolder = h("div");
  const leaders = h(
    "section",
    { class: "panel stack leaders" },
    h("div", { class: "panel-head" }, h("h2", null, "Leaderboard"), spans.element),
    h("div", { class: "stepper period" }, earlier, when, later),
    boardHolder,
  );

  function showGame() {
    storage.set(VARIANT_KEY, variant.id);
    games.set(variant.id);
    attempt = todayPanel({ ...ctx, signal: nextGame() }, variant);
    if (profile) attempt.setProfile(profile);
    deals.replaceChildren(attempt.element);
    showPeriod(period);
  }

  /** @param {string} chosen */
  function showPeriod(chosen) {
    period = chosen;
    const scope = { ...ctx, signal: nextBoard() };
    const histogram = histogramPanel(connection.player);
    const past = pastPanel(scope, variant);
    const board = liveBoard(scope, { routes, variant, period }, (page) => {
      histogram.update(page);
      if (period === today) attempt.setBoard(page);
      else past.update(page);
      onBoard?.(page);
    });
    boardHolder.replaceChildren(board);
    side.replaceChildren(past.element, histogram.element, ...panels);
    spans.set(isMonth(period) ? "month" : "day");
    setText(when, { [today]: "Today", [shift(today, -1)]: "Yesterday" }[period] ?? periodName(period));
    later.disabled = today.startsWith(period);
    history.replaceState(null, "", `${path}/${variant.id}${period === today ? "" : `/${period}`}`);
  }

  games.element.classList.add("unlabelled", "daily-games");
  spans.element.classList.add("unlabelled");
  showGame();

  const refreshProfile = followProfile(ctx, (latest) => {
    profile = latest;
    attempt.setProfile(latest);
    onProfile?.(latest);
    const before = today;
    today = latest.today;
    if (today !== before) showPeriod(period === before ? today : period);
  });
  every(1000, () => dayAt(connection.now()) > today && refreshProfile(), signal);

  return [games.element, h("div", { class: "daily-grid" }, deals, leaders, side)];
}
