/** Requests that wait for an answer, and documents that are followed. Each is told from the others by its `id`. */

import { Refusal } from "./refusal.js";

/** @import { ClientMessage, ServerMessage } from "./protocol.js" */

/**
 * @typedef {object} Exchange
 * @property {ClientMessage} message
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
   * @param {ClientMessage} message
   * @param {{ signal: AbortSignal, onUpdate: (update: any) => void, onRefusal?: (refusal: Refusal) => void }} options
   */
  follow(message, options) {
    const { signal, onUpdate, onRefusal } = options;
    if (signal.aborted) return;
    const id = this.#start(message, onUpdate, (refusal) => {
      // It stays open, and goes out again over the next socket.
      if (refusal.code === "link_lost") return;
      this.#open.delete(id);
      if (refusal.temporary || refusal.code === "rate_limited")
        setTimeout(() => this.follow(message, options), RETRY_MS);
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
      exchange.onRefusal(Refusal.linkLost());
    }
  }

  /** @param {ServerMessage & { reply_to?: unknown, follows?: unknown }} message */
  receive(message) {
    /* SHIM */ this.#guess(message);
    const exchange = this.#open.get(message.reply_to ?? message.follows);
    if (message.type === "error") exchange?.onRefusal(new Refusal(message));
    else exchange?.onAnswer(message);
  }

  /** SHIM @param {any} reply */
  #guess(reply) {
    /** @type {any} */
    const answers = {
      rename: "renamed",
      forget: "forgotten",
      identify: "identified",
      qr: "qr",
      profile: "profile",
      create_league: "league",
      join_league: "league",
      leave_league: "left_league",
      create: "room",
      join: "room",
      watch: "room",
      daily: "room",
      rematch: "room",
      leave: "left",
      hint: "hint",
      review: "review",
    };
    const isPong = reply.type === "pong";
    const queued = isPong ? this.#pinged.shift() : undefined;
    for (const [id, { message, sent }] of this.#open)
      if (
        sent &&
        (reply.re === message.type ||
          answers[message.type] === reply.type ||
          (queued === id && !answers[message.type]))
      )
        return Object.assign(reply, { reply_to: id });
  }
  /** SHIM @type {number[]} */
  #pinged = [];

  /** @param {ClientMessage} request @param {Exchange["onAnswer"]} onAnswer @param {Exchange["onRefusal"]} onRefusal */
  #start(request, onAnswer, onRefusal) {
    const id = ++this.#lastId;
    const message = { ...request, id };
    this.#open.set(id, { message, onAnswer, onRefusal, sent: this.#send(message) });
    /* SHIM */ if (
      /^(ready|start|configure|add_bot|remove|promote|finish|call_time|chat)$/.test(request.type) &&
      this.#send({ type: "ping" })
    )
      this.#pinged.push(id);
    return id;
  }

  /** @param {number} id */
  #cancel(id) {
    /* SHIM: if (this.#open.get(id)?.sent) this.#send({ type: "cancel", request: id }); */
    this.#open.delete(id);
  }
}
