/** /t/<code>/overlay: the standings alone, on a transparent page, for streaming software. */

import { formatNumber, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { setTitle } from "../../ui/page.js";
import { h, render } from "../../ui/render.js";
import { FollowedRound } from "./round.js";
import { hasPoints } from "./standings.js";
import { stageText } from "./words.js";

useStyles(import.meta.resolve("../watch/overlay.css"));
useStyles(import.meta.resolve("./overlay.css"));

/** @import { RoundUpdate, Tournament } from "../../net/protocol.js" */

const DEFAULT_ROWS = 8;
const MOST_ROWS = 32;
const TICK_MS = 500;

/** During a round it shows that round, and between them the standings. @param {Tournament} tournament @param {RoundUpdate | null} round */
function linesOf(tournament, round) {
  if (round?.results.length)
    return round.results.map((line) => ({ ...line, figure: t("overlay.home", { count: line.home }) }));
  const isScored = hasPoints(tournament);
  return tournament.standings.map((line) => ({
    ...line,
    place: isScored ? line.place : null,
    figure: line.final_place
      ? t("tournament.finalist")
      : isScored && t("points.count", { count: line.points }),
  }));
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const { connection, params, query, signal } = ctx;
  const rows = Math.min(MOST_ROWS, Math.max(1, Number.parseInt(query.get("rows") ?? "", 10) || DEFAULT_ROWS));
  const inPlay = new FollowedRound(ctx, draw);
  /** @type {Tournament | null} */
  let tournament = null;

  /** @param {...import("../../ui/render.js").Child} content */
  const show = (...content) => render(root, h("main", { class: "overlay", tabindex: -1 }, content));

  function draw() {
    if (!tournament) return;
    const lines = linesOf(tournament, inPlay.current)
      .slice(0, rows)
      .map(({ player, place, name, figure }) =>
        h(
          "li",
          { key: player },
          place && h("span", { class: "place", "data-place": place }, formatNumber(place)),
          playerName(name),
          h("b", null, figure),
        ),
      );
    const count = (inPlay.current?.racers ?? tournament.entrants) - lines.length;
    show(
      h(
        "div",
        { class: "overlay-head overlay-event" },
        h("h1", null, h("bdi", null, tournament.name)),
        h("p", { class: "overlay-stage" }, stageText(tournament, connection.now())),
        connection.state !== "open" && h("p", { class: "overlay-offline" }, t("overlay.offline")),
      ),
      h("ol", { class: "track overlay-places" }, lines),
      count > 0 && h("p", { class: "overlay-more" }, t("overlay.more", { count })),
    );
  }

  show();
  setTitle(t("arena.standings"));
  every(TICK_MS, draw, signal);
  connection.follow(
    { type: "follow_tournament", code: params.code },
    {
      signal,
      onUpdate(update) {
        tournament = update;
        inPlay.follow(update.code, update.rounds.find(({ over }) => !over)?.number ?? 0, rows);
        draw();
      },
      onRefusal({ message }) {
        tournament = null;
        show(
          h(
            "div",
            { class: "overlay-problem" },
            h("h1", null, t("tournament.unknown")),
            h("p", null, message),
          ),
        );
      },
    },
  );
}
