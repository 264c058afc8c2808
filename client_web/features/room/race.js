/** The race screen: the table, with the clock above it and the track and chat beside it. */

import { packSize } from "../../games/cards.js";
import { gameName, rich, t } from "../../i18n/index.js";
import { oncePerFrame } from "../../lib/timers.js";
import { finish, isPlaying } from "../../race/actions.js";
import { createClock } from "../../race/clock.js";
import { termsLabel } from "../../race/labels.js";
import { openMenu } from "../../race/menu.js";
import { isHeard } from "../../race/mutes.js";
import { createNews } from "../../race/news.js";
import { racersOf } from "../../race/racers.js";
import { runOver } from "../../race/run-over.js";
import { createTrack, trackStrip } from "../../race/track.js";
import { button, icon, iconButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { useStyles } from "../../ui/loading.js";
import { brand, setTitle } from "../../ui/page.js";
import { element, h, render } from "../../ui/render.js";
import { mountTable } from "./mount-table.js";

useStyles(import.meta.resolve("./race.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { Entrant } from "../../race/racers.js" */

/** @param {string} game @param {Room} room */
const raceTitle = (game, room) =>
  h(
    "div",
    { class: "race-title" },
    h("h1", null, room.daily ? t("race.daily", { game }) : game),
    h("p", { class: "muted" }, termsLabel(room)),
  );

/** @param {number} count */
const watchersBadge = (count) =>
  h(
    "span",
    { class: "badge watchers", title: t("race.watchers.title") },
    icon("eye"),
    rich("race.watchers", { count, unseen: (words) => h("span", { class: "visually-hidden" }, words) }),
  );

/** @type {import("../../race/screens.js").Screen} */
export function showRace(root, ctx, first) {
  const { connection, rooms, signal } = ctx;
  const { race, solo } = first;
  const variant = connection.variant(first.variant);
  const total = packSize(variant);
  const table = element("div", { class: "race-table" });
  const clock = createClock(ctx);
  const news = createNews(ctx, first);
  const track = createTrack({ variant });
  const side = h("div", { class: "side-content" }, track.element, !solo && ctx.chat);
  /** @type {(() => void) | undefined} */
  let pause;
  const state = { sheetOpen: false, unread: false, ghosts: /** @type {Entrant[]} */ ([]) };

  /** Where the track and the chat have no column of their own, they open over the table. */
  function openSheet() {
    Object.assign(state, { sheetOpen: true, unread: false });
    draw();
    openDialog(t("race.sheet"), side, { kind: "sheet", signal }).closed.addEventListener("abort", () => {
      state.sheetOpen = false;
      draw();
    });
  }

  /** @param {Room} room */
  const tools = (room) => [
    room.watchers > 0 && watchersBadge(room.watchers),
    !solo &&
      iconButton("chat", t("race.openSheet"), openSheet, {
        kind: state.unread ? "chat-button unread" : "chat-button",
      }),
    pause && iconButton("pause", t("pause.pause"), pause, { "aria-keyshortcuts": "P" }),
    isPlaying(ctx) &&
      button(t("race.finish"), () => finish(ctx, race), { kind: "small finish", icon: "flag" }),
    iconButton("menu", t("race.menu"), () => openMenu(ctx, room)),
  ];

  function draw() {
    const room = rooms.current;
    if (room?.race !== race || signal.aborted) return;
    const racers = racersOf([...room.players, ...state.ghosts], connection.player);
    const bar = [
      brand(),
      clock,
      raceTitle(gameName(variant), room),
      h("div", { class: "race-ticker" }, trackStrip(racers, total, openSheet), news),
      h("div", { class: "race-tools" }, tools(room)),
    ];
    render(
      root,
      h(
        "div",
        { class: ["race", solo && !room.ghost && "alone"] },
        h("header", { class: "race-bar" }, bar),
        h("main", { tabindex: -1 }, table, runOver(ctx, room)),
        h("aside", { class: "race-side", "aria-label": t("race.racers") }, !state.sheetOpen && side),
      ),
    );
    track.update(racers);
  }

  // Thirty-two racers change the room many times a frame.
  const redraw = oncePerFrame(draw, signal);
  rooms.on(
    "change",
    (cause) => {
      if (cause.type === "chat" && isHeard(cause, connection.player) && !state.sheetOpen) state.unread = true;
      redraw();
    },
    signal,
  );

  connection.outbox.on("change", redraw, signal);

  setTitle(gameName(variant));
  draw();
  ({ pause } = mountTable(table, ctx, first));
  draw();
  if (first.ghost)
    import("../ghost/ghost.js").then(({ runGhost }) =>
      runGhost(ctx, first, (ghost) => {
        state.ghosts = [ghost];
        redraw();
      }),
    );
}
