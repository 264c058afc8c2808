/** Requests that wait for an answer, and documents that are followed. Each is told from the others by its `id`. */

import { Refusal } from "./refusal.js";

/** @import { ClientMessage, ServerMessage } from "./protocol.js" */

/**
 * @typedef {object} Exchange
 * @property {object} message
 * @property {boolean} sent over the socket that is open now
 * @property {(answer: any) => void} onAnswer
 * @property {(refusal: Refusal) => void} onRefusal
 */

const RETRY_MS = 1500;

export class Requests {
  /** @type {Map<unknown, Exchange>} */
  #open = new Map();
  #lastId = 0;
  #send;

  /** @param {(message: any) => boolean} send false if there is no socket to send it over */
  constructor(send) {
    this.#send = send;
  }

  /** @param {ClientMessage} message @param {AbortSignal} [signal] @returns {Promise<any>} */
  ask(message, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const settled = new AbortController();
      /** @param {(outcome: any) => void} settle */
      const ending = (settle) => (/** @type {unknown} */ outcome) => {
        this.#open.delete(id);
        settled.abort();
        settle(outcome);
      };
      const id = this.#start(message, ending(resolve), ending(reject));
      const cancel = () => {
        this.#cancel(id);
        reject(signal?.reason);
      };
      signal?.addEventListener("abort", cancel, { signal: settled.signal });
    });
  }

  /**
   * @param {object} message
   * @param {{ signal: AbortSignal, onUpdate: (update: any) => void, onRefusal?: (refusal: Refusal) => void }} options
   */
  follow(message, options) {
    const { signal, onUpdate, onRefusal } = options;
    if (signal.aborted) return;
    const id = this.#start(message, onUpdate, (refusal) => {
      // It stays open, and goes out again over the next socket.
      if (refusal.code === "connection_lost") return;
      this.#open.delete(id);
      if (refusal.passing) setTimeout(() => this.follow(message, options), RETRY_MS);
      else onRefusal?.(refusal);
    });
    signal.addEventListener("abort", () => this.#cancel(id));
  }

  /** Sends whatever has been waiting for a socket. */
  flush() {
    for (const exchange of this.#open.values()) exchange.sent ||= this.#send(exchange.message);
  }

  /** Nothing that went over the socket will be answered. */
  socketLost() {
    for (const exchange of [...this.#open.values()].filter(({ sent }) => sent)) {
      exchange.sent = false;
      exchange.onRefusal(Refusal.connectionLost());
    }
  }

  /** @param {ServerMessage & { reply_to?: unknown, follows?: unknown }} message */
  receive(message) {
    const exchange = this.#open.get(message.reply_to ?? message.follows);
    if (message.type === "error") exchange?.onRefusal(new Refusal(message));
    else exchange?.onAnswer(message);
  }

  /** @param {object} request @param {Exchange["onAnswer"]} onAnswer @param {Exchange["onRefusal"]} onRefusal */
  #start(request, onAnswer, onRefusal) {
    const id = ++this.#lastId;
    const message = { ...request, id };
    this.#open.set(id, { message, onAnswer, onRefusal, sent: this.#send(message) });
    return id;
  }

  /** @param {number} id */
  #cancel(id) {
    if (this.#open.get(id)?.sent) this.#send({ type: "cancel", request: id });
    this.#open.delete(id);
  }
}
