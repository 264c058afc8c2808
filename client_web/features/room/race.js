/** The race screen: the table, with the clock above it and the track and chat beside it. */

import { finish } from "../../legacy/actions.js";
import { raceClock } from "../../legacy/clock.js";
import { openDialog } from "../../legacy/dialog.js";
import { h } from "../../legacy/dom.js";
import { dealLabel, packSize } from "../../legacy/format.js";
import { brand, setTitle } from "../../legacy/frame.js";
import { button, icon, iconButton } from "../../legacy/icons.js";
import { setText } from "../../legacy/live.js";
import { openMenu, openRules } from "../../legacy/menu.js";
import { createNews } from "../../legacy/news.js";
import { racersOf } from "../../legacy/racers.js";
import { createRunOver } from "../../legacy/run-over.js";
import { createStrip, createTrack } from "../../legacy/track.js";
import { createTable } from "../../table/table.js";
import { useStyles } from "../../ui/loading.js";
import { prefs } from "../../ui/prefs.js";

useStyles(import.meta.resolve("./race.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "./page.js" */

/** Puts a table into `container` and wires it to the connection. @param {HTMLElement} container @param {RoomContext} ctx @param {Room} room */
function seatAtTable(container, ctx, { race, variant: id, settings, solo, daily, ghost }) {
  const { connection, rooms, signal } = ctx;
  const variant = connection.variant(id);
  /** @type {{ home: number, stock: number } | undefined} */
  let counts;
  const table = createTable(container, {
    variant,
    race,
    undo: settings.undo,
    hints: solo && !daily && !ghost,
    send: (message) => rooms.live && connection.send(message),
    onFinish: () => finish(ctx, race),
    onRules: () => openRules(variant, signal),
    onProgress(shown) {
      counts = shown;
      rooms.reportOwn(shown);
    },
  });
  /** @type {boolean | undefined} */
  let active;

  /** @param {{ type: string }} cause */
  function update({ type }) {
    const room = rooms.current;
    if (room?.race !== race) return;
    if (type === "room" && room.board) {
      table.load(room.board);
      table.setConnected(rooms.live);
    }
    const playing = rooms.me?.status === "playing";
    if (playing !== active) table.setActive(playing);
    active = playing;
    // A roster does not count the moves that are still on their way.
    if (playing && counts) rooms.reportOwn(counts);
  }

  /** @param {any} message */
  function isForTable({ type, player, seq, re, race: its }) {
    if (type === "error") return seq != null || re === "hint";
    return (
      its === race &&
      (type === "ack" || type === "hint" || (type === "board" && player === connection.player))
    );
  }

  rooms.on("change", update, signal);
  connection.on("message", (message) => isForTable(message) && table.receive(message), signal);
  connection.on("link", () => rooms.live || table.setConnected(false), signal);
  signal.addEventListener("abort", () => table.destroy());
  update({ type: "room" });
}

/** The track and the chat. Where they have no column, they open as a sheet. @param {RoomContext} ctx @param {Room} room */
function createSide({ connection, rooms, chat, signal }, room) {
  const total = packSize(connection.variant(room.variant));
  const track = createTrack({ total });
  const strip = createStrip({ total, onOpen: open });
  const chatButton = iconButton("chat", "Track and chat", open);
  const content = h("div", { class: "side-content" }, track.element, !room.solo && chat);
  const element = h("aside", { class: "race-side", "aria-label": "Racers" }, content);

  function open() {
    chatButton.classList.remove("unread");
    openDialog("The race", [content], { kind: "sheet", signal }).addEventListener("close", () =>
      element.append(content),
    );
  }

  chatButton.classList.add("chat-button");
  chatButton.hidden = room.solo;
  rooms.on(
    "change",
    ({ type }) => {
      if (type === "chat" && element.contains(content) && !prefs.get("chatMuted"))
        chatButton.classList.add("unread");
    },
    signal,
  );

  /** @param {import("../../legacy/racers.js").Racer[]} racers */
  function update(racers) {
    track.update(racers);
    strip.update(racers);
  }
  return { element, strip: strip.element, chatButton, update };
}

/** @type {import("./page.js").Screen} */
export function showRace(root, ctx, first) {
  const { connection, rooms, signal } = ctx;
  const { race } = first;
  const { name } = connection.variant(first.variant);
  const side = createSide(ctx, first);
  const runOver = createRunOver(ctx, race);
  const watcherCount = h("span");
  const watchers = h(
    "span",
    { class: "badge watchers", title: "Watching" },
    icon("eye"),
    watcherCount,
    h("span", { class: "visually-hidden" }, " watching"),
  );
  const finishButton = button("Finish", () => finish(ctx, race), { kind: "small finish", icon: "flag" });
  const title = h(
    "div",
    { class: "race-title" },
    h("h1", null, first.daily ? `Daily ${name}` : name),
    h("p", { class: "muted" }, dealLabel(first)),
  );
  const tools = h(
    "div",
    { class: "race-tools" },
    watchers,
    side.chatButton,
    finishButton,
    iconButton("menu", "Menu", () => openMenu(ctx)),
  );
  const ticker = h("div", { class: "race-ticker" }, side.strip, createNews(ctx, first));
  const felt = h("div", { class: "race-table" });
  const screen = h(
    "div",
    { class: "race" },
    h("header", { class: "race-bar" }, brand(), raceClock(ctx), title, ticker, tools),
    h("main", { tabindex: -1 }, felt, runOver.element),
    side.element,
  );

  /** @type {import("../../legacy/racers.js").Entrant[]} */
  let ghosts = [];
  let due = false;
  function draw() {
    due = false;
    const { current: room, me } = rooms;
    if (room?.race !== race || !me) return;
    const racers = racersOf([...room.players, ...ghosts], connection.player);
    screen.classList.toggle("alone", room.solo && !room.ghost);
    side.update(racers);
    runOver.update(room, me);
    finishButton.hidden = me.status !== "playing";
    watchers.hidden = !room.watchers;
    setText(watcherCount, `${room.watchers}`);
  }

  // Thirty-two racers change the room many times a frame.
  function redraw() {
    if (!due) requestAnimationFrame(draw);
    due = true;
  }

  root.replaceChildren(screen);
  setTitle(name);
  draw();
  rooms.on("change", redraw, signal);
  seatAtTable(felt, ctx, first);
  if (first.ghost)
    import("../ghost/ghost.js").then(({ runGhost }) =>
      runGhost(ctx, first, (ghost) => {
        ghosts = [ghost];
        redraw();
      }),
    );
}
