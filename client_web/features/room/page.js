/**
 * /r/<code>: takes the seat, then shows whichever screen the room's state calls for.
 *
 * A screen is `show(root, ctx, room)`. It keeps itself current from `ctx.rooms` until `ctx.signal` aborts.
 */

import { commander } from "../../legacy/actions.js";
import { createChat } from "../../legacy/chat.js";
import { showCountdown } from "../../legacy/countdown.js";
import { roomPath } from "../../legacy/format.js";
import { waitingPage } from "../../legacy/frame.js";
import { showNextRace, showRefusal, showSoloWait, showTaken } from "../../legacy/notices.js";
import { Refusal } from "../../net/refusal.js";
import { bookmark, dropBookmark } from "../../race/bookmark.js";
import { showLobby } from "./lobby.js";
import { showRace } from "./race.js";
import { showResults } from "./results.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @typedef {any} Message */

/**
 * @typedef {object} RoomTools
 * @property {HTMLElement} chat one for all screens, so that a half-typed line survives the change
 * @property {(message: Message) => boolean} command sends, or tells the player that it could not
 * @property {(same?: boolean) => void} playOn goes from the results to the next race
 */
/** @typedef {PageContext & RoomTools} RoomContext */
/** @typedef {(root: HTMLElement, ctx: RoomContext, room: Room) => void} Screen */

/** Long enough to see the last cards land before the results come. */
const CELEBRATION_MS = 2200;
const RETRY_MS = 1500;

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  const code = roomPath(ctx.params.code)?.slice(3);
  if (!code) return showRefusal(root, "no_such_room");

  /** @type {{ screen?: Screen, race?: string, life?: AbortController }} */
  let shown = {};
  /** A finished race whose results stay up, even once a rematch is open, until the player moves on. @type {Room | null} */
  let results = null;
  /** @type {string | null} */
  let doneWith = null;
  let celebrating = false;

  /** @type {RoomTools} */
  const tools = {
    chat: createChat(ctx),
    command: commander(ctx, ["start", "add_bot"]),
    playOn(same = false) {
      if (!results) return;
      const { race } = results;
      if (rooms.current?.race !== race || tools.command({ type: "rematch", race, same })) doneWith = race;
      render();
    },
  };

  /** @param {Room} room @returns {[Screen, Room]} */
  function choose(room) {
    if (connection.state === "taken") return [showTaken, room];
    if (room.phase === "finished") return [showResults, room];
    if (!rooms.me) return [showNextRace, room];
    if (room.phase === "running") return [showRace, room];
    if (room.solo && !room.settings.countdown) return [showSoloWait, room];
    if (room.phase === "countdown") return [showCountdown, room];
    if (results && results.race !== doneWith) return [showResults, results];
    return [room.solo ? showSoloWait : showLobby, room];
  }

  function render() {
    if (!rooms.current || celebrating || signal.aborted) return;
    const [screen, room] = choose(rooms.current);
    if (screen === shown.screen && room.race === shown.race) return;
    shown.life?.abort();
    const life = new AbortController();
    shown = { screen, race: room.race, life };
    screen(root, { ...ctx, ...tools, signal: life.signal }, room);
    scrollTo(0, 0);
    if (document.activeElement === document.body) root.querySelector("main")?.focus({ preventScroll: true });
  }

  function startIfSolo() {
    const room = rooms.current;
    if (room?.solo && room.phase === "lobby" && !room.starting) connection.send({ type: "start" });
  }

  /** @param {Message} cause */
  function onChange({ type }) {
    const { current: room, me } = rooms;
    if (!room || (type !== "room" && type !== "roster")) return;
    bookmark(room, me?.status === "playing");
    if (type === "room") startIfSolo();
    if (room.phase === "finished") {
      if (shown.screen === showRace && me?.status === "won" && room.race !== results?.race)
        celebrate(room, me.time_ms ?? 0);
      results = room;
      if (!me) doneWith = room.race;
    } else if (room.phase !== "lobby") results = null;
    render();
  }

  /** @param {Room} room @param {number} wonAfter */
  function celebrate(room, wonAfter) {
    celebrating = true;
    const since = Math.max(0, connection.now() - (room.starts_at ?? 0) - wonAfter);
    setTimeout(() => {
      celebrating = false;
      render();
    }, CELEBRATION_MS - since);
  }

  /** @param {string} reason @param {string} [message] */
  function turnAway(reason, message) {
    shown.life?.abort();
    shown = {};
    dropBookmark(`${code}`);
    if (reason === "left") navigate("/", { replace: true });
    else showRefusal(root, reason, { code, message, join });
  }

  async function join(next = false) {
    waitingPage(root, "Taking a seat…");
    try {
      await rooms.enter({ type: "join", code, next });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (signal.aborted) return;
      if (error.code === "link_lost" || error.code === "unavailable")
        setTimeout(() => signal.aborted || join(next), RETRY_MS);
      else turnAway(error.reason ?? error.code, error.message);
    }
  }

  rooms.on("change", onChange, signal);
  rooms.on("gone", turnAway, signal);
  connection.on("link", render, signal);
  connection.on("service", ({ available }) => available && startIfSolo(), signal);

  history.replaceState(null, "", `/r/${code}${location.search}`);
  if (rooms.current?.code === code && rooms.me && !rooms.current.boards) onChange({ type: "room" });
  else join(ctx.query.has("next"));

  signal.addEventListener("abort", () => {
    shown.life?.abort();
    rooms.exit();
  });
}
