/** The end of a ghost race: the two runs compared. */

import { packSize } from "../../games/cards.js";
import { facts, formatNumber, formatTime, gameName, t } from "../../i18n/index.js";
import { createChart } from "../../race/chart.js";
import { dealLabel } from "../../race/labels.js";
import { racersOf } from "../../race/racers.js";
import { recordLinks, verdictHeader } from "../../race/results.js";
import { standings } from "../../race/standings.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { compare, formatGap, splits } from "./compare.js";
import { asGhost, GHOST_ID, loadGhost } from "./ghost.js";

useStyles(import.meta.resolve("./ghost.css"));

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

/** Rejects if the ghost's record cannot be had. @type {import("../../race/screens.js").Screen<import("../../race/screens.js").SeatContext>} */
export async function showComparison(root, ctx, room) {
  const { connection, playAgain, signal } = ctx;
  if (!room.ghost) return;
  const { run, curve } = await loadGhost(ctx, room.ghost);
  if (signal.aborted) return;

  const variant = connection.variant(room.variant);
  const total = packSize(variant);
  const [me] = room.players;
  const { lead, headline, detail } = compare(me, run);
  const pair = [{ ...me, place: lead < 0 ? 2 : 1 }, asGhost({ ...run, place: lead > 0 ? 2 : 1 })];
  const racers = racersOf(pair, connection.player);
  const chart = createChart({ total });
  chart.update(racers, { ...room.curves, [GHOST_ID]: curve });
  const times = splits(room.curves[me.player] ?? [], curve, total);

  const ways = h(
    "div",
    { class: "row" },
    button(t("ghost.again"), () => playAgain(true), { kind: "primary large", icon: "repeat" }),
    linkButton(t("ghost.replay"), `/replay/${room.ghost.race}`),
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
