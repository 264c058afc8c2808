/** A tournament's entrants, which become its standings, and its podium. */

import { formatNumber, isolate, ordinal, t } from "../../i18n/index.js";
import { removalQuestion } from "../../race/actions.js";
import { takeAway } from "../../race/take-away.js";
import { iconButton } from "../../ui/buttons.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";
import { carryOut } from "../../ui/requests.js";
import { shareUrl } from "../../ui/share.js";
import { pointsTable, showAllButton, topAndOwn } from "./points-table.js";

/** @import { Tournament, TournamentStanding } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @typedef {import("./points-table.js").Column<Omit<TournamentStanding, "place">>} Column */

/** The latest rounds have a column each. Every round has its own results too. */
const ROUND_COLUMNS = 6;

/** @param {Tournament} tournament */
export const hasPoints = ({ standings }) => standings.some(({ rounds }) => rounds.length > 0);

/** @param {PageContext} ctx @param {string} code @param {{ player: string, name: string }} entrant */
function removeButton(ctx, code, { player, name }) {
  const remove = () => carryOut(ctx, { type: "remove_entrant", code, player }, removalQuestion(name));
  return (
    player !== ctx.connection.player &&
    iconButton("close", t("roster.remove", { name: isolate(name) }), remove)
  );
}

/** @param {Tournament} tournament @returns {Column[]} */
function pointColumns({ standings }) {
  const rounds = standings[0].rounds.map(
    (_, index) =>
      /** @type {Column} */ ({
        label: t("points.round", { number: index + 1 }),
        kind: "optional",
        cell: ({ rounds }) => (rounds[index] === null ? "–" : formatNumber(rounds[index])),
      }),
  );
  return [
    ...rounds.slice(-ROUND_COLUMNS),
    { label: t("standings.home"), cell: ({ home }) => formatNumber(home) },
    { label: t("points.points"), kind: "total", cell: ({ points }) => formatNumber(points) },
  ];
}

/** @param {TournamentStanding} standing */
const resultText = ({ points, final_place }) =>
  t(final_place ? "points.finalist" : "points.count", { count: points });

/** @param {PageContext} ctx @param {Tournament} tournament @param {{ all: boolean, onShowAll: () => void }} length */
export function standingsPanel(ctx, tournament, { all, onShowAll }) {
  const { code, name, standings, you, ending } = tournament;
  const me = ctx.connection.player;
  const isScored = hasPoints(tournament);
  const label = t(isScored ? "arena.standings" : "tournament.entrants");
  const lines = standings.map((standing) => ({ ...standing, place: isScored ? standing.place : null }));
  const table = pointsTable(all ? lines : topAndOwn(lines, me), {
    label,
    me,
    badges: ({ program, withdrawn, final_place }) => [
      program && t("racer.program"),
      withdrawn && t("tournament.withdrawn"),
      final_place !== null && t("tournament.finalist"),
    ],
    columns: [
      ...(isScored ? pointColumns(tournament) : []),
      you.organises &&
        !ending && { label: t("remove.yes"), kind: "control", cell: (line) => removeButton(ctx, code, line) },
    ],
  });
  const results = {
    title: isolate(name),
    lines: standings.map((standing) => ({ ...standing, result: resultText(standing) })),
    url: tournament.club ? undefined : shareUrl(ctx.connection, `/t/${code}`).url,
  };
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, label),
      h("span", { class: "small muted" }, t("tournament.size", { count: standings.length })),
    ),
    standings.length > 0 ? table : h("p", { class: "muted" }, t("tournament.nobody")),
    !all && showAllButton(standings.length, onShowAll),
    h("p", { class: "detail" }, t(tournament.final ? "tournament.scoring.final" : "tournament.scoring")),
    isScored && takeAway(results, `/api/tournaments/${code}.csv`),
  );
}

/** @param {Tournament} tournament */
export const podium = ({ standings, rounds }) =>
  h(
    "ol",
    { class: "podium", "aria-label": t("tournament.podium") },
    standings.slice(0, 3).map(({ player, place, name, program, points }) =>
      h(
        "li",
        { key: player, "data-place": place },
        playerName(name, program),
        h(
          "div",
          { class: "podium-step" },
          h("b", null, ordinal(place)),
          // After a final, points would seem to contradict the places.
          !rounds.at(-1)?.final && h("small", null, t("points.count", { count: points })),
        ),
      ),
    ),
  );
