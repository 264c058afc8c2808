/** The table of a finished race. */

import { formatNumber, formatTime, t } from "../i18n/index.js";
import { h } from "../ui/render.js";
import { nameplate, ranked } from "./racers.js";

/** @import { Racer } from "./racers.js" */

/**
 * @typedef {object} Options
 * @property {boolean} [series] adds each racer's wins in this room
 * @property {(player: string | null) => void} [onPoint] follows the pointer over the rows, and gets null as it leaves
 * @property {(racer: Racer) => import("../ui/render.js").Child} [more] goes under a name
 */

/** @param {Racer} racer @param {Options} options */
function row(racer, { series, onPoint, more }) {
  const { player, place, home, time_ms, moves, wins, status, mine } = racer;
  const won = status === "won";
  return h(
    "tr",
    { key: player, class: mine && "mine", "data-player": player, onpointerenter: () => onPoint?.(player) },
    h("td", null, h("span", { class: "place", "data-place": place }, place && formatNumber(place))),
    h(
      "th",
      { scope: "row", class: "wide" },
      nameplate(racer),
      racer.removed && h("small", { class: "removed" }, t("racer.removed")),
      moves !== undefined && h("small", { class: "detail" }, t("standings.moveCount", { count: moves })),
      more?.(racer),
    ),
    h("td", { class: won && "won" }, formatNumber(home)),
    h("td", { class: won ? "won" : "muted" }, home && time_ms != null ? formatTime(time_ms) : "–"),
    h("td", { class: "optional" }, moves === undefined ? "–" : formatNumber(moves)),
    series && h("td", null, wins === undefined ? "–" : formatNumber(wins)),
  );
}

/** @param {Racer[]} racers @param {Options} [options] */
export function standings(racers, options = {}) {
  /** @param {string} label @param {string} [kind] */
  const column = (label, kind) => h("th", { scope: "col", class: kind }, label);
  const head = h(
    "tr",
    null,
    column(t("standings.place")),
    column(t("standings.racer"), "wide"),
    column(t("standings.home")),
    column(t("standings.time")),
    column(t("standings.moves"), "optional"),
    options.series && column(t("standings.wins")),
  );
  const rows = ranked(racers).map((racer) => row(racer, options));
  const body = h("tbody", { onpointerleave: () => options.onPoint?.(null) }, rows);
  const table = h("table", { class: "data", "aria-label": t("results.title") }, h("thead", null, head), body);
  return h("div", { class: "standings" }, table);
}
