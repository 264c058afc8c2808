/** One round's results, live while it is being played. The viewer chooses which, or follows the latest. */

import { formatNumber, formatTime, isolate, t } from "../../i18n/index.js";
import { changeMark, RatingChanges, ratingText } from "../../race/ratings.js";
import { icon, linkButton } from "../../ui/buttons.js";
import { choiceField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { FIRST_SHOWN, pointsTable, showAllButton } from "./points-table.js";
import { roundName } from "./words.js";

/** @import { RoundResult, RoundUpdate, Tournament } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** Follows one round at a time. */
export class FollowedRound {
  /** @type {RoundUpdate | null} */
  current = null;
  #asked = "";
  #life = new AbortController();
  #ctx;
  #onChange;

  /** @param {Pick<PageContext, "connection" | "signal">} ctx @param {() => void} onChange */
  constructor(ctx, onChange) {
    this.#ctx = ctx;
    this.#onChange = onChange;
    ctx.signal.addEventListener("abort", () => this.#life.abort());
  }

  /** @param {string} code @param {number} round 0 for none @param {number} limit */
  follow(code, round, limit) {
    if (this.#asked === `${round} ${limit}` || this.#ctx.signal.aborted) return;
    this.#asked = `${round} ${limit}`;
    this.#life.abort();
    this.#life = new AbortController();
    if (this.current?.number !== round) this.current = null;
    const onUpdate = (/** @type {RoundUpdate} */ update) => {
      this.current = update;
      this.#onChange();
    };
    if (round)
      this.#ctx.connection.follow(
        { type: "follow_round", code, round, limit },
        { signal: this.#life.signal, onUpdate },
      );
  }
}

/** @param {RoundResult} result */
const replayLink = ({ race, name }) =>
  h(
    "a",
    {
      class: "replay-link",
      href: `/replay/${race}`,
      "aria-label": t("leaderboard.replayOf", { name: isolate(name) }),
    },
    icon("play"),
  );

/** @param {RoundUpdate} round @param {string} label @param {string} me */
function resultsTable({ results, own, over, final }, label, me) {
  const lines = own && !results.some(({ player }) => player === me) ? [...results, own] : results;
  return pointsTable(lines, {
    label,
    me,
    badges: ({ status }) => [status !== "finished" && t(`round.status.${status}`)],
    columns: [
      { label: t("standings.home"), cell: ({ home }) => formatNumber(home) },
      {
        label: t("standings.time"),
        kind: final ? undefined : "optional",
        cell: ({ home, time_ms }) => (home ? formatTime(time_ms) : "–"),
      },
      !final && { label: t("points.points"), kind: "total", cell: ({ points }) => formatNumber(points) },
      !final &&
        !over && { label: t("points.total"), kind: "optional", cell: ({ total }) => formatNumber(total) },
      over && { label: t("results.replay"), kind: "control", cell: replayLink },
    ],
  });
}

export class RoundPanel {
  /** @type {number | null} */
  #chosen = null;
  #all = false;
  /** @type {RatingChanges | null} */
  #ratings = null;
  #round;
  #ctx;
  #redraw;

  /** @param {PageContext} ctx @param {() => void} redraw */
  constructor(ctx, redraw) {
    this.#ctx = ctx;
    this.#redraw = redraw;
    this.#round = new FollowedRound(ctx, redraw);
  }

  /** @param {Tournament} tournament */
  view(tournament) {
    const { code, rounds, entrants } = tournament;
    const number = this.#chosen ?? rounds.length;
    this.#round.follow(code, number, this.#all ? Math.max(entrants, FIRST_SHOWN) : FIRST_SHOWN);
    if (!number) return null;
    const round = this.#round.current;
    const label = roundName(tournament, number);
    const showAll = () => {
      this.#all = true;
      this.#redraw();
    };
    return h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "panel-head" },
        h("h2", null, label),
        !rounds[number - 1].over && h("span", { class: "badge accent" }, t("round.live")),
      ),
      rounds.length > 1 && this.#chooser(tournament, number),
      round && [
        round.over && round.results.length === 0
          ? h("p", { class: "muted" }, t("round.void"))
          : resultsTable(round, label, this.#ctx.connection.player),
        !this.#all && showAllButton(round.racers, showAll),
        !round.over &&
          h("p", { class: "detail" }, t(round.time_called ? "round.timeCalled" : "round.asItStands")),
        round.over && round.own && this.#ownRun(tournament, round.own),
      ],
    );
  }

  /** @param {Tournament} tournament @param {number} value */
  #chooser({ rounds }, value) {
    const field = choiceField({
      name: "round",
      label: t("round.choose"),
      options: rounds.map(({ number }) => number),
      describe: (number) => (rounds[number - 1].final ? t("round.final") : formatNumber(number)),
      value,
      onChange: (number) => {
        this.#chosen = number === rounds.length ? null : number;
        this.#redraw();
      },
    });
    return h("div", { class: "unlabelled" }, field);
  }

  /** @param {Tournament} tournament @param {RoundResult} own */
  #ownRun({ variant, settings }, { race, player, status }) {
    if (status === "idle" || status === "removed") return null;
    if (settings.rated && this.#ratings?.race !== race)
      this.#ratings = new RatingChanges({ race, variant }, this.#ctx.signal, this.#redraw);
    const change = this.#ratings?.byPlayer?.[player];
    return h(
      "div",
      { class: "row spread" },
      linkButton(t("round.review"), `/review/${race}/${player}`, { kind: "small" }),
      change &&
        h(
          "span",
          { class: "small" },
          t("round.rating", { rating: ratingText(change) }),
          " ",
          changeMark(change),
        ),
    );
  }
}
