/**
 * A short-lived second socket, which takes the outbox's letters to a room that the page has gone out of.
 * The page's own socket cannot, as it may be in another room by then.
 */

import { t } from "../i18n/index.js";
import { scoped, socketUrl } from "../lib/site.js";
import { arrivalIn } from "./letters.js";
import { Refusal } from "./refusal.js";
import { Requests } from "./requests.js";

/** @import { Address, Arrival, Durable } from "./letters.js" */

/** How long the other tabs have to say that they are in the room. */
const ROLL_CALL_MS = 500;
/** A trip that takes longer has met a dead link. What is left goes with the next one. */
const LONGEST_TRIP_MS = 15_000;

export class Courier {
  /** The room that it is in, or on its way to. @type {string | null} */
  code = null;
  /** Null until it is there. @type {Arrival | null} */
  arrival = null;
  /** Aborts when the trip is over. */
  #trip = new AbortController();
  /** @type {WebSocket | null} */
  #socket = null;
  #requests = new Requests((message) => {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  });
  #tabs = new BroadcastChannel(scoped("impatience.courier"));
  #onReady;

  /** @param {{ isHere: (code: string) => boolean, onReady: (code: string, arrival: Arrival) => void }} page `isHere` says whether the page is in that room */
  constructor({ isHere, onReady }) {
    this.#onReady = onReady;
    // A tab that is in the room sends the letters itself, and would lose its seat to a courier.
    this.#tabs.onmessage = ({ data: { leavingFor, occupied } }) => {
      if (leavingFor && isHere(leavingFor)) this.#tabs.postMessage({ occupied: leavingFor });
      if (occupied && occupied === this.code) this.recall();
    };
  }

  /** @param {string} code */
  isIn(code) {
    return this.arrival !== null && this.code === code;
  }

  /**
   * Sets off, unless it is out already, and calls `onReady` once it is in the room.
   * @param {Address} room @param {string | null} token
   * @param {number} enteredAt when this browser was last there. A connection that was made later is another device's.
   * @returns {Promise<Refusal | null>} why it did not go in
   */
  async enter({ code, watching }, token, enteredAt) {
    if (this.code) return null;
    this.code = code;
    const { signal } = this.#trip;
    setTimeout(() => signal.aborted || this.recall(), LONGEST_TRIP_MS);
    this.#tabs.postMessage({ leavingFor: code });
    await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
    if (signal.aborted) return null;
    this.#connect(token);
    try {
      if (!watching) await this.#checkSeat(code, enteredAt, signal);
      this.arrival = arrivalIn(await this.#requests.ask({ type: watching ? "watch" : "join", code }, signal));
    } catch (error) {
      if (signal.aborted) return null;
      if (!(error instanceof Refusal)) throw error;
      this.recall();
      return error;
    }
    this.#onReady(code, this.arrival);
    return null;
  }

  /** @param {Durable} message */
  request(message) {
    return this.#requests.ask(message);
  }

  recall() {
    if (!this.code) return;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.code = this.#socket = this.arrival = null;
    this.#trip.abort();
    this.#trip = new AbortController();
    this.#requests.socketLost();
  }

  /** @param {string} code @param {number} enteredAt @param {AbortSignal} signal */
  async #checkSeat(code, enteredAt, signal) {
    const { seated, connected_at } = await this.#requests.ask({ type: "peek", code }, signal);
    // Joining would take a fresh seat, and hold up a race that the player has no part in.
    if (!seated) throw new Refusal({ code: "not_allowed", key: "no_seat", message: t("error.no_seat") });
    if ((connected_at ?? 0) > enteredAt)
      throw new Refusal({ code: "seat_in_use", message: t("outbox.seatInUse") });
  }

  /** @param {string | null} token */
  #connect(token) {
    const socket = new WebSocket(socketUrl());
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, token }));
    socket.onclose = () => this.recall();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.type === "welcome") this.#requests.flush();
      else this.#requests.receive(message);
    };
  }
}
