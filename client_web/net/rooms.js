/**
 * The room that this page is in, kept current and entered again after every reconnect.
 *
 *   await rooms.enter({ type: "watch", code }, signal)   or create, join…; throws a Refusal
 *   rooms.current                                        the last snapshot, with later messages folded in
 *   rooms.on("change", (cause) => ..., signal)           `cause` is the message that changed it
 *   rooms.on("gone", (reason) => ..., signal)            the reason of a `left`, or why coming back was refused
 *   rooms.exit()                                         stop following it, but keep the seat
 */

import { Emitter } from "../lib/emitter.js";
import { arrivalIn } from "./letters.js";
import { Refusal } from "./refusal.js";

/** @import { Connection } from "./connection.js" */
/** @import { HeadStart } from "./head-start.js" */
/** @import { ClientMessage, Room, ServerMessage } from "./protocol.js" */

/** A request that is answered with a room. @typedef {Extract<ClientMessage, { type: "create" | "join" | "watch" | "daily" | "club_room" }>} Entry */
/** @typedef {{ change: ServerMessage, gone: string }} RoomEvents */

const CHAT_LINES = 100;
const RETRY_MS = 1500;

const pause = () => new Promise((resolve) => setTimeout(resolve, RETRY_MS));

/** The time on a running race's clock, which leaves out pauses. @param {Room} room @param {number} now */
export const playedMs = ({ starts_at, paused_at, paused_ms }, now) =>
  (paused_at ?? now) - (starts_at ?? now) - paused_ms;

/** @extends {Emitter<RoomEvents>} */
export class Rooms extends Emitter {
  /** @type {Room | null} */
  current = null;
  /** Whether the socket that is open now has entered `current`. */
  live = false;
  /** Whether `current.board` lacks actions that the server has stored since. */
  boardIsBehind = false;

  #connection;
  /** Who the page was last welcomed as. */
  #player = "";
  /** What to send to get back in. @type {Entry | null} */
  #reentry = null;
  /** Counts entries and exits, so that an answer that comes too late is dropped. */
  #visit = 0;
  /** The join that head-start.js sent, until a page takes it up. @type {{ code: string, refusal: Promise<Refusal | null> } | null} */
  #early = null;

  /** @param {Connection} connection @param {HeadStart["join"]} [earlyJoin] */
  constructor(connection, earlyJoin) {
    super();
    this.#connection = connection;
    if (earlyJoin) {
      this.#early = { code: earlyJoin.code, refusal: this.#answerTo(earlyJoin) };
      this.#tellOutbox(earlyJoin);
    }
    connection.on("message", (message) => this.#receive(message));
    connection.on("welcome", ({ player }) => {
      // A seat is the player's, not the page's.
      if (this.#player && this.#player !== player) this.#forget();
      this.#player = player;
      this.#reenter();
    });
    connection.on("status", () => {
      if (connection.state === "open") return;
      this.live = false;
      if (this.#reentry) this.#tellOutbox(this.#reentry);
      // Nobody need be asked about a seat that this page had walked away from.
      if (connection.state === "taken" && !this.current) connection.reconnect();
    });
  }

  /** The viewer's own entry in `current.players`, if they have one. */
  get me() {
    return this.current?.players.find(({ player }) => player === this.#connection.player);
  }

  /** @param {Entry} entry @param {AbortSignal} [signal] @returns {Promise<Room>} */
  async enter(entry, signal) {
    if (entry.type === "join" && entry.code === this.#early?.code) {
      const { refusal } = this.#early;
      this.#early = null;
      if (await refusal) {
        this.#tellOutbox(null);
        throw await refusal;
      }
      signal?.throwIfAborted();
      if (this.current) return this.current;
    }
    const visit = this.#forget(entry);
    try {
      const room = await this.#connection.request(entry, { signal });
      if (visit === this.#visit) {
        this.#reentry =
          entry.type === "watch"
            ? entry
            : { type: "join", code: room.code, next: entry.type === "join" && entry.next };
        this.#receive(room);
      }
      return room;
    } catch (error) {
      // The socket may still be in the room before, or have entered this one just as it was called off.
      if (visit === this.#visit) this.exit();
      throw error;
    }
  }

  /**
   * Like `enter`, but keeps trying while the connection or the store is down.
   * @param {Extract<Entry, { type: "join" | "watch" }>} entry @param {AbortSignal} signal
   */
  async enterWhenPossible(entry, signal) {
    for (;;) {
      signal.throwIfAborted();
      try {
        return await this.enter(entry, signal);
      } catch (error) {
        if (!(error instanceof Refusal && error.temporary)) throw error;
      }
      await pause();
    }
  }

  /** Follows a room in which the server has seated this socket by itself. @param {Room} room */
  adopt(room) {
    this.#forget();
    this.#reentry = { type: "join", code: room.code };
    this.#receive(room);
  }

  exit() {
    const visit = this.#forget();
    if (this.#connection.state === "taken") this.#connection.reconnect();
    // If the next page enters a room at once, the others need not see this player go away and come back.
    queueMicrotask(() => visit === this.#visit && this.#connection.send({ type: "exit" }));
  }

  /** Asks for a fresh snapshot until one comes. A reconnect brings one too. */
  async sync() {
    const visit = this.#visit;
    while (this.live && visit === this.#visit) {
      const refusal = await this.#connection.request({ type: "sync" }).catch((error) => error);
      if (!(refusal instanceof Refusal && refusal.passing)) return;
      await pause();
    }
  }

  /**
   * The server sends no `progress` to the player who made it, so the table reports its own.
   * @param {{ home: number, stock: number }} counts
   */
  reportOwn({ home, stock }) {
    const { me, current } = this;
    if (!me || !current || me.status === "waiting" || me.status === "ready") return;
    if (me.home === home && me.stock === stock) return;
    const { player, seq, status } = me;
    const best = Math.max(me.best, home);
    this.#receive({ type: "progress", race: current.race, player, seq, status, home, best, stock });
  }

  /** @param {NonNullable<HeadStart["join"]>} join @returns {Promise<Refusal | null>} null if the seat was given */
  #answerTo({ id, ...join }) {
    return new Promise((resolve) => {
      this.#connection.on(
        "status",
        () => this.#connection.state === "open" || resolve(Refusal.connectionLost()),
      );
      this.#connection.on("message", (message) => {
        if (!("reply_to" in message) || message.reply_to !== id) return;
        if (message.type === "room" && this.#visit === 0) this.#reentry = join;
        resolve(message.type === "error" ? new Refusal(message) : null);
      });
    });
  }

  /** @param {Entry | null} entry by which the page is in a room, or on its way into one */
  #tellOutbox(entry) {
    const room = entry && "code" in entry ? { code: entry.code, watching: entry.type === "watch" } : null;
    this.#connection.outbox.setRoom(room, this.live && this.current ? arrivalIn(this.current) : null);
  }

  /** @param {Entry | null} [next] */
  #forget(next = null) {
    this.current = this.#reentry = this.#early = null;
    this.live = false;
    this.#tellOutbox(next);
    return ++this.#visit;
  }

  async #reenter() {
    const visit = this.#visit;
    try {
      if (this.#reentry && !this.live) await this.#connection.request(this.#reentry);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // After a lost connection, the next welcome tries again.
      if (visit !== this.#visit || error.code === "connection_lost") return;
      if (error.passing) pause().then(() => this.#reenter());
      else this.#gone(error.reason ?? error.code);
    }
  }

  /** @param {string} reason */
  #gone(reason) {
    this.#forget();
    this.emit("gone", reason);
  }

  /** @param {ServerMessage} message */
  #receive(message) {
    if (!this.#reentry) return;
    // The outbox may be giving up a seat in some other room.
    if (message.type === "left" && message.code === this.current?.code) return this.#gone(message.reason);
    if (message.type === "ack" && message.seq > (this.current?.board?.seq ?? 0)) this.boardIsBehind = true;
    if (message.type === "room") {
      // A tournament has moved this socket to its next round, whose page is about to open.
      if (this.current && message.code !== this.current.code && message.kind === "round") return;
      this.current = message;
      this.boardIsBehind = false;
      this.live = true;
      this.#tellOutbox(this.#reentry);
    } else if (!this.current || !fold(this.current, message, this.#connection.now())) return;
    this.emit("change", message);
  }
}

/**
 * Applies a message to the snapshot, and says whether it was one that changes it.
 * @param {Room} room @param {ServerMessage} message @param {number} now
 */
function fold(room, message, now) {
  if (message.type === "chat") {
    room.chat = [...room.chat, message].slice(-CHAT_LINES);
    return true;
  }
  if (!("race" in message) || message.race !== room.race) return false;
  if (message.type === "roster") Object.assign(room, message, { type: room.type });
  else if (message.type === "board" && room.boards) room.boards[message.player] = message.board;
  else if (message.type === "ranks") {
    for (const racer of room.players) racer.rank = message.ranks[racer.player] ?? racer.rank;
  } else if (message.type === "progress") {
    const { seq, home, stock, status, best = home } = message;
    const racer = room.players.find(({ player }) => player === message.player);
    if (racer) Object.assign(racer, { seq, home, best, stock, status });
  } else return false;
  if (room.phase === "running") extendCurves(room, playedMs(room, now));
  return true;
}

/** @param {Room} room @param {number} elapsed */
function extendCurves({ players, curves }, elapsed) {
  for (const { player, home } of players) {
    curves[player] ??= [];
    if (home !== (curves[player].at(-1)?.[1] ?? 0)) curves[player].push([elapsed, home]);
  }
}
