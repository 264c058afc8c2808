/** The results of a race, and the way on to the next. */

import { packSize } from "../../games/cards.js";
import { facts, formatTime, gameName, t } from "../../i18n/index.js";
import { leave } from "../../race/actions.js";
import { isAtRisk, keepOffer } from "../../race/keep-offer.js";
import { raceLabel } from "../../race/labels.js";
import { LatestResult, latestResultPanel, pastRaces, whoWon } from "../../race/past-races.js";
import { racersOf, ranked } from "../../race/racers.js";
import { RatingChanges } from "../../race/ratings.js";
import { outcome, recordLinks, seedProof, verdict, verdictHeader } from "../../race/results.js";
import { waitingPanel } from "../../race/roster.js";
import { followRace } from "../../race/screens.js";
import { standings } from "../../race/standings.js";
import { takeAway } from "../../race/take-away.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { withStyles } from "../../ui/loading.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { shareUrl } from "../../ui/share.js";
import { stepOffer } from "./grade-step.js";
import { contenders, ownRating } from "./own-rating.js";

/** @import { Room, ServerMessage } from "../../net/protocol.js" */
/** @import { Screen, SeatContext } from "../../race/screens.js" */

/** @param {Room} rematch */
function rematchNote({ players }) {
  const ready = players.filter(({ status }) => status === "ready").length;
  return ready ? t("results.rematchReady", { ready, seated: players.length }) : t("results.rematchOpen");
}

/** The ways on, which change when someone else opens the rematch. @param {SeatContext} ctx @param {Room} shown */
function nextSteps(ctx, shown) {
  const { connection, rooms, playAgain } = ctx;
  const room = rooms.current ?? shown;
  if (room.kind === "match")
    return h(
      "div",
      { class: "row" },
      linkButton(t("find.another"), `/find/${room.variant}`, { kind: "primary large", icon: "bolt" }),
      linkButton(t("common.home"), "/", { kind: "quiet" }),
    );
  const open = room.phase !== "finished";
  const again = open ? "results.joinRematch" : room.solo ? "results.newDeal" : "results.rematch";
  return [
    h(
      "div",
      { class: "row" },
      button(t(again), () => playAgain(false), { kind: "primary large", icon: "repeat" }),
      !open &&
        room.host === connection.player &&
        !room.settings.rated &&
        button(t("results.sameDeal"), () => playAgain(true)),
      button(t("room.leave"), () => leave(ctx), { kind: "quiet" }),
    ),
    stepOffer(ctx, room),
    h("p", { class: "small status rematch-note", role: "status" }, open && rematchNote(room)),
  ];
}

/** A finished race, with the names that its racers have in the rematch. @param {Room} rematch @param {Room} finished @returns {Room} */
function withNamesOf(rematch, finished) {
  const names = new Map(rematch.players.map(({ player, name }) => [player, name]));
  const players = finished.players.map((racer) => ({
    ...racer,
    name: names.get(racer.player) ?? racer.name,
  }));
  return { ...finished, players, results: rematch.results };
}

/** @param {SeatContext} ctx @param {Room} room @param {ReturnType<typeof outcome>} shown */
function resultsToTake({ connection }, { race }, { variant, racers }) {
  const lines = ranked(racers).map(({ place, name, home, time_ms }) => ({
    place: place ?? 0,
    name,
    result: t("takeAway.run", { home, time: formatTime(time_ms ?? 0) }),
  }));
  const { url } = shareUrl(connection, `/replay/${race}`);
  return takeAway({ title: gameName(variant), lines, url }, `/api/races/${race}.csv`);
}

/** @type {Screen<SeatContext>} */
function showStandings(root, ctx, first) {
  let room = first;
  let shown = outcome(ctx, room);
  let offersKeeping = false;
  const ratings = room.settings.rated
    ? new RatingChanges({ ...room, expected: contenders(room) }, ctx.signal, draw)
    : null;

  function draw() {
    const { variant, racers, chart } = shown;
    const places = h(
      "section",
      { class: "panel stack" },
      h("div", { class: "row spread" }, h("h2", null, t("results.title")), recordLinks(ctx, room)),
      standings(racers, {
        series: room.kind === "friends",
        onPoint: chart.highlight,
        more: (racer) => ratings?.line(racer),
      }),
      !room.solo && resultsToTake(ctx, room, shown),
      seedProof(room),
      pastRaces(room),
    );
    const story = h("section", { class: "panel stack" }, h("h2", null, t("results.chart")), chart.element);
    showPage(
      root,
      { title: t("results.title") },
      verdictHeader(
        facts(gameName(variant), raceLabel(room)),
        shown,
        ratings && ownRating(room, ctx.connection.player, ratings, room),
        nextSteps(ctx, room),
      ),
      waitingPanel(ctx),
      h(
        "div",
        { class: "results columns" },
        h("div", { class: "stack" }, places, offersKeeping && keepOffer()),
        h("div", { class: "stack" }, story, !room.solo && h("div", { class: "panel" }, ctx.chat)),
      ),
    );
  }

  /** A racer may be renamed or deleted while the results are up. @param {ServerMessage} cause */
  function update({ type }) {
    const { current } = ctx.rooms;
    if (current && (type === "room" || type === "roster")) {
      room = current.race === room.race ? current : withNamesOf(current, room);
      shown = outcome(ctx, room, shown.chart);
    }
    draw();
  }

  if (ratings)
    ctx.connection.request({ type: "profile" }, { signal: ctx.signal }).then(
      (profile) => {
        offersKeeping = isAtRisk(profile);
        draw();
      },
      () => {}, // The player's own page makes the offer too.
    );
  ctx.rooms.on("change", update, ctx.signal);
  draw();
  announce(`${shown.headline} ${shown.detail}`);
}

/** The results of a race that this page did not see end, once its rematch is open. @type {Screen<SeatContext>} */
export function showMissedResults(root, ctx, first) {
  const { connection } = ctx;
  const latestResult = new LatestResult(ctx, () => redraw());
  const redraw = followRace(ctx, first, (room) => {
    const latest = latestResult.of(room);
    if (!latest) return;
    const variant = connection.variant(latest.variant);
    const words = latest.entrants
      ? verdict(racersOf(latest.entrants, connection.player), packSize(variant))
      : { headline: whoWon(latest), detail: "" };
    showPage(
      root,
      { title: t("results.title") },
      verdictHeader(
        facts(gameName(variant), t("results.title"), latest.deal),
        words,
        latest.ratings && ownRating(latest, connection.player, latest.ratings),
        nextSteps(ctx, room),
      ),
      h(
        "div",
        { class: "results columns" },
        latestResultPanel(ctx, room, latestResult),
        h("div", { class: "panel" }, ctx.chat),
      ),
    );
  });
}

/** A daily attempt, a ghost race and practice each have results of their own. @type {Screen<SeatContext>} */
export function showResults(root, ctx, room) {
  const { daily, ghost, practice } = room;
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
  } else if (practice) {
    showWaiting(root, t("results.title"));
    import("./practice-results.js")
      .then(({ showPracticeResults }) => showPracticeResults(root, ctx, room, practice))
      .catch(() => showMessage(root, t("results.saved"), t("results.saved.text")));
  } else showStandings(root, ctx, room);
}
