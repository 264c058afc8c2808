/** A table of places: a tournament's standings, a round's results or a season's. */

import { formatNumber, t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { h } from "../../ui/render.js";
import { nameTags, taggedName } from "../daily/entries.js";

useStyles(import.meta.resolve("./tournaments.css"));

/** @import { Child } from "../../ui/render.js" */
/** @typedef {{ place: number | null, player: string, name: string }} Placed */

/**
 * An `optional` one is left out where there is little room.
 * @template Line
 * @typedef {{ label: string, kind?: "optional" | "total" | "control", cell: (line: Line) => Child }} Column
 */

export const FIRST_SHOWN = 16;

/**
 * @template {Placed} Line
 * @param {Line[]} lines
 * @param {{ label: string, me: string, columns: (Column<Line> | false)[], badges?: (line: Line) => (string | false | undefined)[] }} options
 */
export function pointsTable(lines, { label, me, columns, badges }) {
  const shown = columns.filter((column) => column !== false);
  const tagOf = nameTags(lines, me);
  const hasPlaces = lines.some(({ place }) => place);
  const head = h(
    "tr",
    null,
    hasPlaces && h("th", { scope: "col" }, t("standings.place")),
    h("th", { scope: "col", class: "wide" }, t("leaderboard.player")),
    shown.map(({ label, kind }) =>
      h(
        "th",
        { scope: "col", class: kind },
        h("span", { class: kind === "control" && "visually-hidden" }, label),
      ),
    ),
  );
  const rows = lines.map((line) => {
    const { player, place, name } = line;
    return h(
      "tr",
      { key: player, class: player === me && "mine", "data-player": player },
      hasPlaces &&
        h("td", null, h("span", { class: "place", "data-place": place }, place && formatNumber(place))),
      h("th", { scope: "row", class: "wide" }, taggedName(name, tagOf(line), ...(badges?.(line) ?? []))),
      shown.map(({ kind, cell }) => h("td", { class: kind }, cell(line))),
    );
  });
  const table = h(
    "table",
    { class: "data", "aria-label": label },
    h("thead", null, head),
    h("tbody", null, rows),
  );
  return h("div", { class: "points" }, table);
}

/** The first of a long table, and the viewer. @template {Placed} Line @param {Line[]} lines @param {string} me */
export const topAndOwn = (lines, me) =>
  lines.filter(({ player }, index) => index < FIRST_SHOWN || player === me);

/** @param {number} count @param {() => void} onclick */
export const showAllButton = (count, onclick) =>
  count > FIRST_SHOWN && button(t("points.showAll", { count }), onclick, { kind: "quiet small" });
