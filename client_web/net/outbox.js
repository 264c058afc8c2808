/**
 * Everything that a player sends and must not lose: actions, Finish, chat, Leave and a new name. Each is stored in
 * the browser until the server has answered it, so it outlasts a broken link, a reload and leaving the page.
 * The server gives none of them a second effect, so whatever has no answer is simply sent again.
 *
 *   outbox.add(message)                     its refusal, if any, comes as the event "refused"
 *   await outbox.send(message)              for a control that waits a moment for the answer
 *   outbox.unsent(filter), outbox.overdue   what has no answer yet, and what has waited long enough to be shown
 *   outbox.on("change", () => ..., signal)
 *
 * The tabs of a browser share one outbox. Letters for a room go over the socket of the page that is in that room.
 * If there is none, courier.js takes them.
 */

import { Emitter } from "../lib/emitter.js";
import { Courier } from "./courier.js";
import { contentOf, endsRun, isAction, isWorthRetrying, letters, mustFollow, randomId } from "./letters.js";
import { Refusal } from "./refusal.js";

/** @import { Connection } from "./connection.js" */
/** @import { Address, Arrival, Durable, Letter } from "./letters.js" */

/** Letters that the server will not take, and why. @typedef {{ refused: Letter[], refusal: Refusal }} Bounce */

const OVERDUE_MS = 1500;
const PAUSE_MS = 1000;
const UNANSWERED_MS = 4000;

/** @typedef {{ change: void, refused: Bounce }} OutboxEvents */

/** @extends {Emitter<OutboxEvents>} */
export class Outbox extends Emitter {
  /** The room that the page is in. @type {Address | null} */
  #room = null;
  /** Whether the socket that is open now has entered it. */
  #live = false;
  /** How it was found at the latest entry. @type {Arrival | null} */
  #arrival = null;
  /** The latest try at each letter that is on its way, by the letter's id. @type {Map<string, Promise<unknown>>} */
  #inFlight = new Map();
  /** The callers of `send` that are still waiting. @type {Map<string, (refusal?: Refusal) => void>} */
  #senders = new Map();
  /** The code of the room whose seat the courier found in use on another device. */
  #inUse = "";
  #paused = false;
  #retry = 0;
  #overdue = 0;
  #connection;
  #courier;

  /** @param {Connection} connection */
  constructor(connection) {
    super();
    this.#connection = connection;
    this.#courier = new Courier({
      isHere: (code) => code === this.#room?.code && connection.state !== "taken",
      onReady: (code, { at }) => {
        letters.noteEntry(code, at);
        if (code === this.#inUse) this.#inUse = "";
        this.#flush();
      },
    });
    connection.on("status", () => this.#resume());
    // Another tab is at work on them. This one steps in only if that stops.
    letters.onChange(() => {
      this.#changed();
      if (!this.#paused) this.#resumeIn(UNANSWERED_MS);
    });
  }

  /** Until the server has said who the player is, the token does: it starts with their id. */
  get #player() {
    const { player, token } = this.#connection;
    return player || (token?.split(".")[0] ?? "");
  }

  /** The player's letters that have no answer yet, oldest first. @param {(letter: Letter) => unknown} [filter] */
  unsent(filter = () => true) {
    return letters.read().filter((letter) => letter.player === this.#player && filter(letter));
  }

  get overdue() {
    const down = this.#connection.state !== "open";
    return this.unsent(({ at }) => down || Math.abs(Date.now() - at) >= OVERDUE_MS);
  }

  /** Whether letters are kept back because another device has their seat. */
  get waitsForSeat() {
    return this.unsent(({ room }) => room?.code === this.#inUse).length > 0;
  }

  /** @param {Durable} message @returns {string} the letter's id */
  add(message) {
    const id = randomId();
    letters.add({
      id,
      at: Date.now(),
      player: this.#player,
      room: message.type === "rename" ? null : this.#room,
      enteredAt: this.#arrival?.at ?? 0,
      message: message.type === "chat" ? { ...message, line: id } : message,
    });
    this.#changed();
    this.#flush();
    return id;
  }

  /**
   * Like `add`, but a refusal that comes at once is thrown to the caller.
   * @param {Durable} message @returns {Promise<boolean>} true if it is done, and false if it is kept for later
   */
  send(message) {
    const id = this.add(message);
    return new Promise((resolve, reject) => {
      this.#senders.set(id, (refusal) => (refusal ? reject(refusal) : resolve(true)));
      setTimeout(() => resolve(false), this.#connection.state === "open" ? OVERDUE_MS : 0);
    }).finally(() => this.#senders.delete(id));
  }

  /** Takes letters back. One that is on its way may still arrive. @param {(letter: Letter) => unknown} filter */
  withdraw(filter) {
    this.#remove(this.unsent(filter));
  }

  /** Rooms says where the page is. @param {Address | null} room @param {Arrival | null} arrival null unless the socket is there too */
  setRoom(room, arrival) {
    const live = arrival !== null;
    if (room?.code === this.#room?.code && live === this.#live) return;
    // Whoever comes back to a seat has thought better of leaving it. The page may not know its player yet.
    if (room && !room.watching && room.code !== this.#room?.code)
      this.#remove(
        letters.read().filter(({ message }) => message.type === "leave" && message.code === room.code),
      );
    if (room?.code === this.#inUse) this.#inUse = "";
    if (room && arrival) letters.noteEntry(room.code, arrival.at);
    if (arrival || room?.code !== this.#room?.code) this.#arrival = arrival;
    this.#room = room;
    this.#live = live;
    // Two sockets must not ask for one seat.
    if (room && room.code === this.#courier.code) this.#courier.recall();
    this.#resume();
  }

  /** Sends again whatever has no answer. */
  #resume() {
    clearTimeout(this.#retry);
    this.#retry = 0;
    this.#paused = false;
    this.#inFlight.clear();
    this.#changed();
    this.#flush();
  }

  #flush() {
    if (this.#paused || this.#connection.state !== "open") return;
    const unsent = this.unsent();
    /** @type {Address | null} */
    let elsewhere = null;
    for (const [index, letter] of unsent.entries()) {
      if (this.#inFlight.has(letter.id)) continue;
      if (unsent.slice(0, index).some((earlier) => this.#waitsFor(letter, earlier))) continue;
      const carrier = this.#carrierOf(letter);
      if (carrier) this.#dispatch(letter, carrier);
      else if (letter.room?.code !== this.#room?.code) elsewhere ??= letter.room;
    }
    if (elsewhere) this.#sendCourier(elsewhere);
    else if (!unsent.some(({ room }) => room?.code === this.#courier.code)) this.#courier.recall();
    if (unsent.length && !this.#retry) this.#resumeIn(UNANSWERED_MS);
  }

  /** @param {Letter} letter @param {Letter} earlier */
  #waitsFor(letter, earlier) {
    // A line whose sender is still waiting is never tried again, so it cannot fall behind a later one.
    if (letter.message.type === "chat" && this.#senders.has(earlier.id)) return false;
    const isHere = letter.room?.code === this.#room?.code;
    return mustFollow(letter, earlier, isHere ? this.#arrival : this.#courier.arrival);
  }

  /** @param {Letter} letter */
  #carrierOf({ room, message }) {
    if (!room || message.type === "leave") return this.#connection;
    if (room.code === this.#room?.code) return this.#live ? this.#connection : null;
    return this.#courier.isIn(room.code) ? this.#courier : null;
  }

  /** @param {Address} room */
  async #sendCourier(room) {
    const bound = () => this.unsent((letter) => letter.room?.code === room.code);
    const enteredAt = Math.max(...bound().map((letter) => letter.enteredAt));
    const refusal = await this.#courier.enter(room, this.#connection.token, enteredAt);
    if (!refusal || refusal.passing) return;
    // Actions and chat wait until the other device has gone.
    if (refusal.code === "seat_in_use") {
      this.#inUse = room.code;
      this.#bounce(bound().filter(endsRun), refusal);
      return this.#changed();
    }
    this.#bounce(
      bound().filter(({ message }) => message.type !== "leave"),
      refusal,
    );
    this.#flush();
  }

  /** @param {Letter} letter @param {{ request: (message: Durable) => Promise<unknown> }} carrier */
  async #dispatch(letter, carrier) {
    const attempt = carrier.request(contentOf(letter));
    this.#inFlight.set(letter.id, attempt);
    try {
      await attempt;
      this.#delivered(letter);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (this.#inFlight.get(letter.id) === attempt) this.#refused(letter, error);
    }
    this.#flush();
  }

  /** @param {Letter} letter */
  #delivered(letter) {
    this.#senders.get(letter.id)?.();
    this.#remove([letter]);
    if (!this.#paused) this.#resumeIn(UNANSWERED_MS);
  }

  /** @param {Letter} letter @param {Refusal} refusal */
  #refused(letter, refusal) {
    const { message } = letter;
    const run = isAction(message)
      ? this.unsent((other) => isAction(other.message) && other.message.race === message.race)
      : [letter];
    const sender = this.#senders.get(letter.id);
    // An answer that skips the oldest action says nothing about that one, which may never have arrived.
    const skipped = run[0]?.id !== letter.id;
    if (skipped || (isWorthRetrying(refusal) && (!sender || refusal.temporary))) return this.#pause();
    // The run has gone on elsewhere, so it is no longer the one that the player chose to end.
    if (refusal.key === "seq_taken")
      run.push(...this.unsent((other) => endsRun(other) && other.room?.code === letter.room?.code));
    if (!sender) return this.#bounce(run, refusal);
    this.#remove(run);
    sender(refusal);
  }

  #pause() {
    if (this.#paused) return;
    this.#paused = true;
    this.#resumeIn(PAUSE_MS);
  }

  /** @param {number} ms */
  #resumeIn(ms) {
    clearTimeout(this.#retry);
    this.#retry = this.unsent().length || this.#paused ? setTimeout(() => this.#resume(), ms) : 0;
  }

  /** @param {Letter[]} refused @param {Refusal} refusal */
  #bounce(refused, refusal) {
    this.#remove(refused);
    if (refused.length) this.emit("refused", { refused, refusal });
  }

  /** @param {Letter[]} done */
  #remove(done) {
    if (done.length === 0) return;
    for (const { id } of done) this.#inFlight.delete(id);
    letters.remove(done);
    this.#changed();
  }

  /** Tells the listeners, and again when the next letter falls overdue. */
  #changed() {
    clearTimeout(this.#overdue);
    const wait = this.unsent()
      .map(({ at }) => at + OVERDUE_MS - Date.now())
      .find((ms) => ms > 0);
    if (wait) this.#overdue = setTimeout(() => this.#changed(), wait);
    this.emit("change");
  }
}
