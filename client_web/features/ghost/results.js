/** The end of a ghost race: the two runs compared. */

import { createChart } from "../../legacy/chart.js";
import { h } from "../../legacy/dom.js";
import { dealLabel, formatTime, packSize } from "../../legacy/format.js";
import { frame, link } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { racersOf } from "../../legacy/racers.js";
import { afterwards } from "../../legacy/results.js";
import { standings } from "../../legacy/standings.js";
import { announce } from "../../ui/announce.js";
import { useStyles } from "../../ui/loading.js";
import { compare, formatGap, splits } from "./compare.js";
import { AS_GHOST, loadGhost } from "./ghost.js";

useStyles(import.meta.resolve("./ghost.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { SeatContext } from "../../race/screens.js" */

/** @param {ReturnType<typeof splits>} rows */
function splitTable(rows) {
  const time = (/** @type {number | null} */ ms) => h("td", null, ms === null ? "–" : formatTime(ms));
  const lines = rows.map(({ home, mine, ghost }) => {
    const gap = mine === null || ghost === null ? 0 : mine - ghost;
    const words = gap ? `${gap < 0 ? "−" : "+"}${formatGap(Math.abs(gap))}` : "–";
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, home),
      time(mine),
      time(ghost),
      h("td", { class: gap !== 0 && (gap < 0 ? "ahead" : "behind") }, words),
    );
  });
  const head = ["Cards home", "You", "Ghost", "Gap"].map((label) => h("th", { scope: "col" }, label));
  return h(
    "table",
    { class: "data ghost-splits", "aria-label": "Split times" },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, lines),
  );
}

/** Rejects if the ghost's record cannot be had. @param {HTMLElement} root @param {SeatContext} ctx @param {Room} room */
export async function showComparison(root, ctx, room) {
  const { connection, playAgain, signal } = ctx;
  if (!room.ghost) return;
  const { run, curve } = await loadGhost(ctx, room.ghost);
  if (signal.aborted) return;

  const variant = connection.variant(room.variant);
  const total = packSize(variant);
  const [me] = room.players;
  const { lead, headline, detail } = compare(me, run);
  const pair = [
    { ...me, place: lead < 0 ? 2 : 1 },
    { ...run, ...AS_GHOST, place: lead > 0 ? 2 : 1 },
  ];
  const racers = racersOf(pair, connection.player);
  const chart = createChart({ total });
  chart.update(racers, { ...room.curves, [AS_GHOST.player]: curve });
  const times = splits(room.curves[me.player] ?? [], curve, total);

  const summary = h(
    "section",
    { class: "verdict stack" },
    h("p", { class: "eyebrow" }, `${variant.name} · ${dealLabel(room)}`),
    h("h1", null, headline),
    h("p", null, detail),
    h(
      "div",
      { class: "row" },
      button("Race it again", () => playAgain(true), { kind: "primary large", icon: "repeat" }),
      link("The ghost’s replay", `/replay/${room.ghost.race}`),
      link("Home", "/", "quiet"),
    ),
  );
  const places = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", null, "Results"), afterwards(ctx, room)),
    standings(racers, { onPoint: chart.highlight }),
    times.length > 0 && splitTable(times),
  );
  const story = h("section", { class: "panel stack" }, h("h2", null, "Cards home"), chart.element);
  frame(root, { title: "Results" }, summary, h("div", { class: "results columns" }, places, story));
  announce(`${headline} ${detail}`);
}
