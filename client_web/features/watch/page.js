/** /w/<code>: follows a room as a spectator, through all its races. */

import { commander } from "../../legacy/actions.js";
import { createChat } from "../../legacy/chat.js";
import { showCountdown } from "../../legacy/countdown.js";
import { h } from "../../legacy/dom.js";
import { roomPath } from "../../legacy/format.js";
import { link, messagePage, waitingPage } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { setText } from "../../legacy/live.js";
import { showTaken } from "../../legacy/notices.js";
import { unfinishedRoom } from "../../race/bookmark.js";
import { explain, watch } from "./enter.js";
import { showLive } from "./live.js";
import { isSeated } from "./seat.js";
import { showWaitingRoom } from "./waiting-room.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @typedef {any} Message */

/** What outlives a race: whose board is enlarged, and the last result.
 * @typedef {{ choice: string | null, last: Room | null }} View
 */
/** @typedef {Omit<import("../../race/screens.js").RoomContext, "command"> & { command: (message: any) => boolean } & { view: View }} WatchContext */
/** @typedef {(root: HTMLElement, ctx: WatchContext, room: Room) => void} Screen */

/** @type {Record<Room["phase"], Screen>} */
const SCREENS = { lobby: showWaitingRoom, countdown: showCountdown, running: showLive, finished: showLive };
const ROOM_CODE_LENGTH = 6;

/** The room's chat, with a word on who reads it. @param {PageContext} ctx */
function spectatorChat(ctx) {
  const note = h("p", { class: "detail" });
  const chat = createChat(ctx);
  chat.firstElementChild?.after(note);
  const update = () =>
    setText(
      note,
      ctx.rooms.current?.phase === "running"
        ? "Racers see what you say once the race is over."
        : "Racers can read this now, but not during a race.",
    );
  ctx.rooms.on("change", ({ type }) => type === "room" && update(), ctx.signal);
  return chat;
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  const code = roomPath(ctx.params.code)?.slice(3) ?? "";
  /** @type {View} */
  const view = { choice: null, last: null };
  const tools = { chat: spectatorChat(ctx), command: commander(ctx), playOn: toSeat, view };
  /** @type {{ screen?: Screen, race?: string, life?: AbortController }} */
  let shown = {};
  let [seated, raced] = [false, false];

  function toSeat() {
    navigate(`/r/${code}`, { replace: true });
  }

  function render() {
    const room = rooms.current;
    if (!room) return;
    const screen = connection.state === "taken" ? showTaken : SCREENS[room.phase];
    if (screen === shown.screen && room.race === shown.race) return;
    shown.life?.abort();
    const life = new AbortController();
    shown = { screen, race: room.race, life };
    screen(root, { ...ctx, ...tools, signal: life.signal }, room);
    if (document.activeElement === document.body) root.querySelector("main")?.focus({ preventScroll: true });
  }

  /** @param {Message} cause */
  function onChange({ type }) {
    const room = rooms.current;
    if (!room || (type !== "room" && type !== "roster")) return;
    // Giving up a seat is told by `left`, which leaves these as they were.
    seated = isSeated(room, connection.player);
    raced = seated && Boolean(rooms.me);
    if (room.phase === "finished") view.last = room;
    // A racer watches only while their race lasts, and whoever has a seat is wanted in the lobby.
    if (raced && (room.phase !== "running" || !room.boards)) toSeat();
    else render();
  }

  /** @param {string} reason @param {string} [message] */
  function turnAway(reason, message) {
    shown.life?.abort();
    shown = {};
    if (reason === "left") return raced ? navigate("/") : enter();
    const { title, text, final } = explain(reason, message);
    if (seated && !final && reason !== "removed") return toSeat();
    const seat = code.length === ROOM_CODE_LENGTH ? code : reason === "racing" && unfinishedRoom();
    const way = reason === "racing" ? "Back to your seat" : "Take a seat";
    const ways = [
      seat && ["racing", "off"].includes(reason) && link(way, `/r/${seat}`, "primary"),
      !final && button("Try again", enter),
    ];
    messagePage(root, title, text, ...ways, link("Home", "/", final ? "primary" : ""));
  }

  function enter() {
    seated = false;
    waitingPage(root, "Finding the room…");
    watch(ctx, code, turnAway);
  }

  if (!code) return turnAway("no_such_room");
  rooms.on("change", onChange, signal);
  rooms.on("gone", turnAway, signal);
  connection.on("link", () => shown.screen && render(), signal);
  history.replaceState(null, "", `/w/${code}`);
  enter();

  signal.addEventListener("abort", () => {
    shown.life?.abort();
    rooms.exit();
  });
}
