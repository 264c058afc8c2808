/** The results of a race, and the way on to the next. */

import { facts, gameName, t } from "../../i18n/index.js";
import { leave } from "../../race/actions.js";
import { raceLabel } from "../../race/labels.js";
import { outcome, recordLinks, seedProof, verdictHeader } from "../../race/results.js";
import { waitingPanel } from "../../race/roster.js";
import { standings } from "../../race/standings.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { withStyles } from "../../ui/loading.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { Screen, SeatContext } from "../../race/screens.js" */

/** @param {Room} rematch */
function rematchNote({ players }) {
  const ready = players.filter(({ status }) => status === "ready").length;
  return ready ? t("results.rematchReady", { ready, seated: players.length }) : t("results.rematchOpen");
}

/** The ways on, which change when someone else opens the rematch. @param {SeatContext} ctx @param {Room} finished */
function nextSteps(ctx, finished) {
  const { connection, rooms, playAgain } = ctx;
  const room = rooms.current ?? finished;
  const open = room.race !== finished.race;
  const again = open ? "results.joinRematch" : finished.solo ? "results.newDeal" : "results.rematch";
  return [
    h(
      "div",
      { class: "row" },
      button(t(again), () => playAgain(false), { kind: "primary large", icon: "repeat" }),
      !open && room.host === connection.player && button(t("results.sameDeal"), () => playAgain(true)),
      button(t("room.leave"), () => leave(ctx), { kind: "quiet" }),
    ),
    h("p", { class: "small status rematch-note", role: "status" }, open && rematchNote(room)),
  ];
}

/** @type {Screen<SeatContext>} */
function showStandings(root, ctx, room) {
  const { variant, racers, headline, detail, chart } = outcome(ctx, room);
  const places = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", null, t("results.title")), recordLinks(ctx, room)),
    standings(racers, { series: !room.solo, onPoint: chart.highlight }),
    seedProof(room),
  );
  const story = h("section", { class: "panel stack" }, h("h2", null, t("results.chart")), chart.element);
  const columns = h(
    "div",
    { class: "results columns" },
    h("div", { class: "stack" }, places),
    h("div", { class: "stack" }, story, !room.solo && h("div", { class: "panel" }, ctx.chat)),
  );
  const about = facts(gameName(variant), raceLabel(room));
  const draw = () =>
    showPage(
      root,
      { title: t("results.title") },
      verdictHeader(about, { headline, detail }, nextSteps(ctx, room)),
      waitingPanel(ctx),
      columns,
    );
  ctx.rooms.on("change", draw, ctx.signal);
  draw();
  announce(`${headline} ${detail}`);
}

/** A daily attempt and a ghost race each have results of their own. @type {Screen<SeatContext>} */
export function showResults(root, ctx, room) {
  const { daily, ghost } = room;
  if (daily) {
    showWaiting(root, t("results.findingPlace"));
    const toDaily = linkButton(t("home.daily"), "/daily");
    withStyles(import("../daily/results.js"))
      .then(({ showDailyResults }) => showDailyResults(root, ctx, room, daily))
      .catch(() => showMessage(root, t("results.saved"), t("results.saved.text"), toDaily));
  } else if (ghost) {
    showWaiting(root, t("results.comparing"));
    withStyles(import("../ghost/results.js"))
      .then(({ showComparison }) => showComparison(root, ctx, room))
      .catch(() => ctx.signal.aborted || showStandings(root, ctx, room));
  } else showStandings(root, ctx, room);
}
