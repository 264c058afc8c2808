/** The end of a ghost race: the two runs compared. */

import { packSize } from "../../games/cards.js";
import { facts, formatNumber, formatTime, gameName, t } from "../../i18n/index.js";
import { createChart } from "../../race/chart.js";
import { loadGhost, recordedGhost } from "../../race/ghost.js";
import { dealLabel } from "../../race/labels.js";
import { GHOST_ID, ghostOf, racersOf } from "../../race/racers.js";
import { recordLinks, verdictHeader } from "../../race/results.js";
import { formatGap } from "../../race/splits.js";
import { standings } from "../../race/standings.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { compare, splits } from "./compare.js";

useStyles(import.meta.resolve("./ghost.css"));

/** @import { Timeline } from "../../games/timeline.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @import { Screen, SeatContext } from "../../race/screens.js" */
/** @typedef {ReturnType<typeof splits>[number]} Split */

/** @param {Split} split */
function splitRow({ home, mine, ghost }) {
  const time = (/** @type {number | null} */ ms) => h("td", null, ms === null ? "–" : formatTime(ms));
  const gap = mine === null || ghost === null ? 0 : mine - ghost;
  const side = gap < 0 ? "ahead" : "behind";
  return h(
    "tr",
    null,
    h("th", { scope: "row" }, formatNumber(home)),
    time(mine),
    time(ghost),
    gap
      ? h("td", { class: side }, t(`ghost.${side}.gap`, { time: formatGap(Math.abs(gap)) }))
      : h("td", null, "–"),
  );
}

/** @param {Split[]} rows */
function splitTable(rows) {
  const columns = [t("results.chart"), t("ghost.splits.you"), t("ghost.splits.ghost"), t("ghost.splits.gap")];
  const head = columns.map((label) => h("th", { scope: "col" }, label));
  return h(
    "table",
    { class: "data ghost-splits", "aria-label": t("ghost.splits") },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows.map(splitRow)),
  );
}

/** @type {Screen<SeatContext>} */
export function showComparison(root, ctx, room) {
  if (!room.ghost || ctx.signal.aborted) return;
  showWaiting(root, t("results.comparing"));
  loadGhost(ctx, room.ghost).then(
    (timeline) => ctx.signal.aborted || showRuns(root, ctx, room, timeline),
    ({ code, message }) => {
      if (ctx.signal.aborted) return;
      // The ghost's record can expire, and its result is still the room's.
      if (code === "not_found") return showRuns(root, ctx, room, null);
      const again = button(t("common.tryAgain"), () => showComparison(root, ctx, room), { kind: "primary" });
      showMessage(root, t("record.failed.ghost"), message, again, linkButton(t("common.home"), "/"));
    },
  );
}

/** @param {HTMLElement} root @param {SeatContext} ctx @param {Room} room @param {Timeline | null} timeline the ghost's */
function showRuns(root, ctx, room, timeline) {
  const { connection, playAgain } = ctx;
  const variant = connection.variant(room.variant);
  const total = packSize(variant);
  const [me] = room.players;
  const result = ghostOf(room);
  if (!result) return;
  const ghost = timeline ? { ...recordedGhost(timeline.run), place: result.place } : result;
  const curve = timeline?.curve ?? [];
  const { headline, detail } = compare(me, ghost);
  const racers = racersOf([me, ghost], connection.player);
  const chart = createChart({ total });
  chart.update(racers, { ...room.curves, [GHOST_ID]: curve });
  const times = timeline ? splits(room.curves[me.player] ?? [], curve, total) : [];

  const ways = h(
    "div",
    { class: "row" },
    button(t("ghost.again"), () => playAgain(true), { kind: "primary large", icon: "repeat" }),
    timeline && linkButton(t("ghost.replay"), `/replay/${room.ghost?.race}`),
    linkButton(t("ladder.race"), `/find/${room.variant}`),
    linkButton(t("common.home"), "/", { kind: "quiet" }),
  );
  const places = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", null, t("results.title")), recordLinks(ctx, room)),
    standings(racers, { onPoint: chart.highlight }),
    times.length > 0 && splitTable(times),
  );
  const progress = h("section", { class: "panel stack" }, h("h2", null, t("results.chart")), chart.element);
  showPage(
    root,
    { title: t("results.title") },
    verdictHeader(facts(gameName(variant), dealLabel(room)), { headline, detail }, ways),
    h("div", { class: "results columns" }, places, progress),
  );
  announce(headline);
  announce(detail);
}
