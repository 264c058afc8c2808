/** A race as spectators see it, from the first card to the result. */

import { packSize } from "../../games/cards.js";
import { gameName, isolate, rich, t } from "../../i18n/index.js";
import { every, oncePerFrame } from "../../lib/timers.js";
import { Arena } from "../../race/arena/arena.js";
import { createClock } from "../../race/clock.js";
import { raceLabel } from "../../race/labels.js";
import { openWatchLink } from "../../race/links.js";
import { openMenu } from "../../race/menu.js";
import { createNews } from "../../race/news.js";
import { racersOf } from "../../race/racers.js";
import { verdict } from "../../race/results.js";
import { runOver } from "../../race/run-over.js";
import { announce } from "../../ui/announce.js";
import { icon, iconButton, linkButton } from "../../ui/buttons.js";
import { setTitle } from "../../ui/page.js";
import { openPreferences } from "../../ui/preferences.js";
import { h } from "../../ui/render.js";
import { isSeated, seatOffer } from "./seat.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RacerBoard } from "../../race/arena/tile.js" */
/** @import { WatchContext } from "./page.js" */

const CHART_MS = 500;

/** Whose draw the held boards wait for: that of the racers who are playing and are not held. @param {Room} room */
function heldNote({ players, boards }) {
  const slowest = players.filter(({ player, status }) => status === "playing" && !boards?.[player]?.held);
  const long =
    slowest.length === 1
      ? t("watch.held.forOne", { name: isolate(slowest[0].name) })
      : t("watch.held.forAll");
  return { short: t("watch.held"), long };
}

/** @param {Room} room @param {string} me @returns {RacerBoard[]} */
function boardsOf(room, me) {
  const note = heldNote(room);
  return racersOf(room.players, me).flatMap((racer) => {
    const position = room.boards?.[racer.player];
    return position ? [{ racer, position, note: position.held ? note : undefined }] : [];
  });
}

/** @param {Room} room @param {import("../../race/results.js").Verdict} words */
const outcomeNotice = ({ race }, { headline, detail }) =>
  h(
    "div",
    { class: "notice outcome" },
    h("p", null, h("b", { class: "notice-headline" }, headline), " ", detail),
    linkButton(t("results.replay"), `/replay/${race}`, { kind: "small" }),
  );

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
  const state = { seatDeclined: false, concluded: false };

  /** The room, while it shows this race to a spectator. */
  const current = () => (rooms.current?.race === first.race && rooms.current.boards ? rooms.current : null);

  function declineSeat() {
    state.seatDeclined = true;
    draw();
  }

  function draw() {
    const room = current();
    if (!room) return;
    const result = room.phase === "finished" && verdict(racersOf(room.players), packSize(variant));
    arena.showContent({
      title: gameName(variant),
      detail: raceLabel(room),
      clock: result ? h("span", { class: "clock badge" }, t("watch.finished")) : clock,
      tools: tools(ctx, room),
      notices: [
        result && outcomeNotice(room, result),
        isSeated(room, connection.player) && runOver(ctx, room),
        !state.seatDeclined && seatOffer(ctx, room, declineSeat),
        !result &&
          room.settings.spectators === "fair" &&
          h("p", { class: "detail arena-mode" }, t("watch.fairView")),
        news,
      ],
      extra: { label: t("chat.title"), content: ctx.chat },
    });
    arena.showBoards(boardsOf(room, connection.player));
    if (!result || state.concluded) return;
    state.concluded = true;
    arena.chart.update(racersOf(room.players, connection.player), room.curves);
    announce(result.headline);
    announce(result.detail);
  }

  function drawChart() {
    const room = current();
    if (room?.phase !== "running" || document.hidden) return;
    const elapsed = connection.now() - (room.starts_at ?? 0);
    arena.chart.update(racersOf(room.players, connection.player), room.curves, elapsed);
  }

  setTitle(t("watch.liveTitle", { game: gameName(variant) }));
  draw();
  every(CHART_MS, drawChart, signal);
  rooms.on("change", oncePerFrame(draw, signal), signal);
  signal.addEventListener("abort", () => {
    memory.choice = arena.choice;
  });
}
