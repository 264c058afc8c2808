/**
 * The room that this page is in, kept current and re-entered after every reconnect.
 *
 *   await rooms.enter({ type: "watch", code })    or create, join, daily; throws a Refusal
 *   rooms.current                                 the last snapshot, with roster, progress, chat and boards folded in
 *   rooms.on("change", (cause) => ..., signal)    `cause` is the message that changed it
 *   rooms.on("gone", (reason) => ..., signal)     the reason of a `left`, or why coming back was refused
 *   rooms.exit()                                  stop following, but keep the seat: call it in a page's cleanup
 *
 * To play: `const room = await rooms.enter({ type: "daily", variant })`, then navigate to `/r/${room.code}`.
 */

import { Emitter } from "../lib/emitter.js";
import { Refusal } from "./refusal.js";

/** @import { Connection } from "./connection.js" */
/** @import { ClientMessage, Room, ServerMessage } from "./protocol.js" */

/** @typedef {Extract<ClientMessage, { type: "create" | "join" | "watch" | "daily" }>} Entry */
/** @typedef {any} Message */

const CHAT_LINES = 100;
const RETRY_MS = 1500;
const LINGER_MS = 2000;
const PASSING = ["unavailable", "rate_limited"];

/** @typedef {{ change: ServerMessage, gone: string }} RoomEvents */

/** @extends {Emitter<RoomEvents>} */
export class Rooms extends Emitter {
  /** @type {Room | null} */
  current = null;
  /** Whether the socket that is open now has entered `current`. */
  live = false;

  #connection;
  /** What to send to get back in. @type {Message | null} */
  #wayIn = null;
  /** The code of the room whose messages this socket gets, wanted or not. @type {string | null} */
  #inside = null;
  /** Counts entries and exits, so that an answer that comes too late is dropped. */
  #visit = 0;
  #timer = 0;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    connection.on("message", (message) => this.#receive(message));
    connection.on("welcome", () => this.#reenter());
    connection.on("link", () => {
      if (connection.state === "open") return;
      this.live = false;
      this.#inside = null;
      // Nobody need be asked about a seat that this page had walked away from.
      if (connection.state === "taken" && !this.current) connection.reconnect();
    });
  }

  /** The viewer's own entry in `current.players`, if they have one. */
  get me() {
    return this.current?.players.find(({ player }) => player === this.#connection.player);
  }

  /** @param {Message} message @returns {Promise<Room>} */
  async enter(message) {
    const visit = this.#forget();
    const before = this.#inside;
    /** A snapshot of the previous room may still be on its way. @param {Message} room */
    const isAnswer = (room) =>
      room.code !== before ||
      room.code === message.code ||
      (message.type === "daily" && room.daily && room.variant === message.variant);
    const room = await this.#connection.request(/** @type {Entry} */ (message), { matches: isAnswer });
    if (visit === this.#visit) {
      const { type, next } = message;
      this.#wayIn = type === "watch" ? message : { type: "join", code: room.code, next };
      this.#receive(room);
    }
    return room;
  }

  exit() {
    this.#forget();
    if (this.#connection.state === "taken") this.#connection.reconnect();
    // Only a new socket is in no room. Wait a little, since the next page may enter one anyway.
    this.#timer = setTimeout(() => this.#inside && this.#connection.reconnect(), LINGER_MS);
  }

  #forget() {
    clearTimeout(this.#timer);
    this.current = this.#wayIn = null;
    this.live = false;
    return ++this.#visit;
  }

  async #reenter() {
    const visit = this.#visit;
    try {
      if (this.#wayIn && !this.live) await this.#connection.request(this.#wayIn);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (visit !== this.#visit || error.code === "link_lost") return;
      if (PASSING.includes(error.code)) this.#timer = setTimeout(() => this.#reenter(), RETRY_MS);
      else this.#gone(error.reason ?? error.code);
    }
  }

  /** @param {string} reason */
  #gone(reason) {
    this.#forget();
    this.emit("gone", reason);
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "room") this.#inside = message.code;
    if (message.type === "left") this.#inside = null;
    if (!this.#wayIn) return;
    if (message.type === "left") return this.#gone(message.reason);
    if (message.type === "room") {
      this.current = /** @type {any} */ (message);
      this.live = true;
    } else if (!this.current || !fold(this.current, message, this.#connection.now())) return;
    this.emit("change", message);
  }

  /**
   * The server sends no `progress` to the one who made it, so the table reports its own.
   * @param {{ home: number, stock: number }} counts
   */
  reportOwn(counts) {
    const { me, current } = this;
    if (!me || !current || (me.home === counts.home && me.stock === counts.stock)) return;
    this.#receive({
      type: "progress",
      race: current.race,
      player: me.player,
      seq: me.seq,
      status: me.status,
      ...counts,
    });
  }
}

/**
 * Applies a message to the snapshot, and says whether it was one that changes it.
 * @param {Room} room @param {Message} message @param {number} now
 */
function fold(room, { type, ...fields }, now) {
  if (type === "chat") {
    room.chat = [...room.chat, /** @type {any} */ (fields)].slice(-CHAT_LINES);
    return true;
  }
  if (fields.race !== room.race) return false;
  if (type === "roster") Object.assign(room, fields);
  else if (type === "board" && room.boards) room.boards[fields.player] = fields.board;
  else if (type === "progress") {
    const { seq, home, stock, status } = fields;
    Object.assign(room.players.find(({ player }) => player === fields.player) ?? {}, {
      seq,
      home,
      stock,
      status,
    });
  } else return false;
  if (room.phase === "running") extendCurves(room, now - (room.starts_at ?? now));
  return true;
}

/** @param {Room} room @param {number} elapsed */
function extendCurves({ players, curves }, elapsed) {
  for (const { player, home } of players) {
    curves[player] ??= [];
    if (home !== (curves[player].at(-1)?.[1] ?? 0)) curves[player].push([elapsed, home]);
  }
}
