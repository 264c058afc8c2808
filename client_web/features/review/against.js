/** The panels that need no solver: the game beside the winner's, and its longest pauses. */

import { packSize } from "../../games/cards.js";
import { cardsHome } from "../../games/game.js";
import { Timeline } from "../../games/timeline.js";
import { t } from "../../i18n/index.js";
import { fetchRecord } from "../../race/record.js";
import { formatGap } from "../../race/splits.js";
import { button } from "../../ui/buttons.js";
import { nameInText } from "../../ui/names.js";
import { h } from "../../ui/render.js";
import { moveAt, otherMoveAt } from "./findings.js";
import { parting, playedLine } from "./lines.js";
import { longestPauses, stretches } from "./lost-time.js";
import { stop, withCards } from "./moments.js";

/** @import { Variant } from "../../net/protocol.js" */
/** @import { Line, Turn } from "./lines.js" */
/** @import { Visit } from "./moments.js" */

/**
 * The game of whoever came first, if that is someone else. A ghost's is in another record, which may have expired.
 * @param {Variant} variant @param {Line} game @param {AbortSignal} signal
 */
export async function winnerOf(variant, { record, run }, signal) {
  if (run.place === 1) return null;
  const { ghost } = record;
  const source = ghost ? await fetchRecord(ghost.race, signal).catch(() => null) : record;
  const winner = source?.players.find(({ player, place }) => (ghost ? player === ghost.player : place === 1));
  return source && winner?.home ? playedLine(variant, source, winner) : null;
}

/** @param {Line} game @param {Line} winner @param {Visit} visit */
function partingView(game, winner, visit) {
  const name = nameInText(winner.run);
  const fork = parting(game, winner);
  if (!fork) return h("p", { class: "small" }, t("review.parting.never"));
  const own = moveAt(game, fork.own);
  const words = { name, own, number: fork.own + 1, rival: otherMoveAt(winner, fork.rival, own) };
  const aside = { name: t("review.winner.line", { name }), line: winner, from: fork.rival };
  return [
    h("p", { class: "small" }, withCards(t(own ? "review.parting.at" : "review.parting.stopped", words))),
    button(t("review.winner.follow"), () => visit(fork.own, aside), { kind: "small", icon: "crown" }),
  ];
}

/** @param {Variant} variant @param {Line} game @param {Line} winner @param {Visit} visit */
function paceView(variant, game, winner, visit) {
  const [own, rival] = [game, winner].map(({ record, run }) => new Timeline(variant, record, run).curve);
  const rows = stretches(own, rival, packSize(variant)).map((row) => ({
    ...row,
    lostMs: row.ownMs - row.rivalMs,
  }));
  if (!rows.length) return null;
  const [worst] = rows.toSorted((one, other) => other.lostMs - one.lostMs);

  /** @param {(typeof rows)[number]} row */
  function rowView({ from, to, ownMs, rivalMs, lostMs }) {
    const start = game.positions.findIndex((position) => cardsHome(position) >= from);
    const side = lostMs > 0 ? "behind" : "ahead";
    return h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        button(t("review.pace.stretch", { from, to }), () => visit(start), { kind: "quiet small" }),
      ),
      [ownMs, rivalMs].map((ms) => h("td", null, formatGap(ms))),
      h(
        "td",
        { class: lostMs !== 0 && side },
        lostMs ? t(`ghost.${side}.gap`, { time: formatGap(Math.abs(lostMs)) }) : "–",
      ),
    );
  }
  const columns = [t("results.chart"), t("review.pace.own"), t("review.pace.winner"), t("ghost.splits.gap")];
  return [
    h(
      "p",
      { class: "small" },
      worst.lostMs > 0
        ? t("review.pace.lost", { ...worst, time: formatGap(worst.lostMs) })
        : t("review.pace.kept"),
    ),
    h(
      "table",
      { class: "data review-pace", "aria-label": t("review.pace") },
      h(
        "thead",
        null,
        h(
          "tr",
          null,
          columns.map((label) => h("th", { scope: "col" }, label)),
        ),
      ),
      h("tbody", null, rows.map(rowView)),
    ),
  ];
}

/** @param {Variant} variant @param {Line} game @param {Line} winner @param {Visit} visit */
export const winnerPanel = (variant, game, winner, visit) =>
  h(
    "section",
    { class: "panel stack review-winner" },
    h("h2", null, t("review.winner", { name: nameInText(winner.run) })),
    partingView(game, winner, visit),
    paceView(variant, game, winner, visit),
  );

/** @param {Line & { turns: Turn[] }} game @param {Visit} visit */
export function pausesPanel(game, visit) {
  const stops = longestPauses(game.turns).map(({ moves, waitedMs, detour }) =>
    stop({
      title: t(detour ? "review.pause.detour" : "review.pause", {
        time: formatGap(waitedMs),
        number: moves + 1,
      }),
      detail: moveAt(game, moves),
      onclick: () => visit(moves),
    }),
  );
  return (
    stops.length > 0 &&
    h(
      "section",
      { class: "panel stack review-pauses" },
      h("h2", null, t("review.pauses")),
      h("ol", { class: "review-stops" }, stops),
    )
  );
}
