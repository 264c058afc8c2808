// @ts-nocheck
/**
 * The table of a finished race.
 *
 *   standings(racersOf(players, me), { series: true, onPoint: chart.highlight })
 *
 * `series` adds the room's score. `onPoint(player)` follows the pointer over the rows, and gets null as it leaves.
 * `more(racer)` goes under a name.
 */

import { h } from "./dom.js";
import { formatTime, plural } from "./format.js";
import { nameplate, ranked } from "./racers.js";

/**
 * @param {import("./racers.js").Racer[]} racers
 * @param {{ series?: boolean, onPoint?: (player: string | null) => void,
 *   more?: (racer: import("./racers.js").Racer) => Node }} [options]
 */
export function standings(racers, { series = false, onPoint, more } = {}) {
  const column = (/** @type {string} */ label, kind = "") => h("th", { scope: "col", class: kind }, label);
  const head = h(
    "tr",
    null,
    column("#"),
    column("Racer", "wide"),
    column("Home"),
    column("Time"),
    column("Moves", "optional"),
    series && column("Wins"),
  );
  const rows = ranked(racers).map((racer) => {
    const { player, place, home, time_ms, moves, wins, status, mine } = racer;
    const made = Array.isArray(moves) ? moves.length : (moves ?? 0);
    return h(
      "tr",
      { class: mine && "mine", "data-player": player, onpointerenter: () => onPoint?.(player) },
      h("td", null, h("span", { class: "place", "data-place": place }, place)),
      h(
        "th",
        { scope: "row", class: "wide" },
        nameplate(racer),
        h("small", { class: "detail" }, plural(made, "move")),
        more?.(racer),
      ),
      h("td", { class: status === "won" && "won" }, home),
      h(
        "td",
        { class: status === "won" ? "won" : "muted" },
        home && time_ms != null ? formatTime(time_ms) : "–",
      ),
      h("td", { class: "optional" }, made),
      series && h("td", null, wins),
    );
  });
  const body = h("tbody", { onpointerleave: () => onPoint?.(null) }, rows);
  const table = h("table", { class: "data", "aria-label": "Results" }, h("thead", null, head), body);
  return h("div", { class: "standings" }, table);
}
