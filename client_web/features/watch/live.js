/** A race as spectators see it, from the first card to the result. */

import { hasStock, packSize } from "../../games/cards.js";
import { gameName, rich, t } from "../../i18n/index.js";
import { every, oncePerFrame } from "../../lib/timers.js";
import { playedMs } from "../../net/rooms.js";
import { Arena } from "../../race/arena/arena.js";
import { createClock } from "../../race/clock.js";
import { LiveGhost } from "../../race/ghost.js";
import { raceLabel } from "../../race/labels.js";
import { openWatchLink } from "../../race/links.js";
import { openMenu } from "../../race/menu.js";
import { createNews } from "../../race/news.js";
import { pastRaces } from "../../race/past-races.js";
import { entrantsOf, GHOST_ID, racersOf } from "../../race/racers.js";
import { verdict, verdictNotice } from "../../race/results.js";
import { runOver } from "../../race/run-over.js";
import { announce } from "../../ui/announce.js";
import { icon, iconButton, linkButton } from "../../ui/buttons.js";
import { nameInText } from "../../ui/names.js";
import { setTitle } from "../../ui/page.js";
import { openPreferences } from "../../ui/preferences.js";
import { h } from "../../ui/render.js";
import { isSeated, seatOffer } from "./seat.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RacerBoard } from "../../race/arena/tile.js" */
/** @import { Racer } from "../../race/racers.js" */
/** @import { WatchContext } from "./page.js" */

const TICK_MS = 500;

/** Whose draw the held boards wait for: that of the racers who are playing and are not held. @param {Room} room */
function heldNote({ players, boards }) {
  // Face-down cards are met in any order, so no one racer is the slowest.
  if (Object.values(boards ?? {}).some(({ face_down }) => face_down))
    return { short: t("watch.held"), long: t("watch.held.untilSeen") };
  const slowest = players.filter(({ player, status }) => status === "playing" && !boards?.[player]?.held);
  const long =
    slowest.length === 1 ? t("watch.held.forOne", { name: nameInText(slowest[0]) }) : t("watch.held.forAll");
  return { short: t("watch.held"), long };
}

/** @param {Room} room @param {Racer[]} racers @param {LiveGhost} ghost @returns {RacerBoard[]} */
function boardsOf(room, racers, ghost) {
  const note = heldNote(room);
  return racers.flatMap((racer) => {
    const board = room.boards?.[racer.player];
    const position = racer.player === GHOST_ID ? ghost.position(room) : board;
    return position ? [{ racer, position, note: board?.held ? note : undefined }] : [];
  });
}

/** @param {WatchContext} ctx @param {Room} room */
function tools(ctx, room) {
  const unseen = (/** @type {string[]} */ words) => h("span", { class: "visually-hidden" }, words);
  return [
    h(
      "span",
      { class: "badge" },
      icon("eye"),
      rich("race.watchers", { count: Math.max(1, room.watchers), unseen }),
    ),
    iconButton("qr", t("links.watch"), () => openWatchLink(ctx, room)),
    isSeated(room, ctx.connection.player)
      ? iconButton("menu", t("race.menu"), () => openMenu(ctx, room))
      : iconButton("sliders", t("prefs.title"), openPreferences),
  ];
}

/** @type {import("../../race/screens.js").Screen<WatchContext>} */
export function showLive(root, ctx, first) {
  const { connection, rooms, memory, signal } = ctx;
  const variant = connection.variant(first.variant);
  const arena = new Arena(root, variant, { choice: memory.choice, signal });
  const clock = createClock(ctx);
  const news = createNews(ctx, first);
  const ghost = new LiveGhost(ctx, first.ghost, () => {
    draw();
    drawChart();
  });
  // A round before the final may have other tables.
  const hasOneWinner = first.round > (first.rounds ?? 0);
  const state = { seatDeclined: false, concluded: false };

  /** The room, while it shows this race to a spectator. */
  const current = () => (rooms.current?.race === first.race && rooms.current.boards ? rooms.current : null);

  /** @param {Room} room @param {string} [me] */
  const racersIn = (room, me) => racersOf(entrantsOf(room, ghost.entrant(room)), me);

  function declineSeat() {
    state.seatDeclined = true;
    draw();
  }

  function draw() {
    const room = current();
    if (!room) return;
    const result = room.phase === "finished" && verdict(racersIn(room), packSize(variant));
    arena.showContent({
      title: gameName(variant),
      detail: raceLabel(room),
      clock: result ? h("span", { class: "clock badge" }, t("watch.finished")) : clock,
      tools: tools(ctx, room),
      notices: [
        result &&
          hasOneWinner &&
          verdictNotice(result, linkButton(t("results.replay"), `/replay/${room.race}`, { kind: "small" })),
        room.paused_at !== null && h("p", { class: "notice", role: "status" }, t("watch.paused")),
        isSeated(room, connection.player) && runOver(ctx, room),
        !state.seatDeclined && seatOffer(ctx, room, declineSeat),
        !result &&
          room.settings.spectators === "fair" &&
          hasStock(variant) &&
          h(
            "p",
            { class: "detail arena-mode" },
            t(room.deal === "known" ? "watch.knownDeal" : "watch.fairView"),
          ),
        news,
      ],
      extra: { label: t("chat.title"), content: [pastRaces(room), ctx.chat] },
    });
    const racers = racersIn(room, connection.player);
    const boardless = racers.filter(({ player }) =>
      player === GHOST_ID ? !ghost.timeline : !room.boards?.[player],
    );
    arena.showBoards(boardsOf(room, racers, ghost), { boardless });
    if (!result || state.concluded) return;
    state.concluded = true;
    drawChart();
    if (hasOneWinner) for (const words of [result.headline, result.detail]) announce(words);
  }

  function drawChart() {
    const room = current();
    if (!room) return;
    const elapsed = room.phase === "running" ? playedMs(room, connection.now()) : 0;
    const curves = { ...room.curves, [GHOST_ID]: ghost.curve(room) };
    arena.chart.update(racersIn(room, connection.player), curves, elapsed);
  }

  /** The chart and a ghost go on while nobody moves. */
  function tick() {
    if (current()?.phase !== "running" || document.hidden) return;
    drawChart();
    if (ghost.timeline) draw();
  }

  setTitle(t("watch.liveTitle", { game: gameName(variant) }));
  draw();
  every(TICK_MS, tick, signal);
  rooms.on("change", oncePerFrame(draw, signal), signal);
  ctx.access.on("change", draw, signal);
  signal.addEventListener("abort", () => {
    memory.choice = arena.choice;
  });
}
