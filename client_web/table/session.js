/**
 * The player's run, played ahead of the server. The table shows the last confirmed state with the actions
 * still in flight applied on top, so a refusal or a fresh snapshot only has to change one of the two.
 */

import { copy, push, refusal } from "../games/game.js";
import { formatMove, STOCK } from "../games/moves.js";

/** @import { Board, Settings } from "../net/protocol.js" */
/** @typedef {any} Message */
/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

/** @typedef {{ type: "move", moves: Move[] } | { type: "undo" } | { type: "restart" }} Action */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {Position} position
 * @property {number} undoable
 * @property {State | null} past what an undo goes back to, if this page has seen it
 * @property {boolean} [blind] the position is stale, and only the server knows the new one
 */

const RETRY_MS = 1000;
const UNANSWERED_MS = 4000;

/** @param {Position} position */
export const fingerprint = (position) => JSON.stringify(copy(position));

export class Session {
  /** What the table shows. Null before the first `load`. @type {State | null} */
  state = null;
  /** @type {State | null} */
  #confirmed = null;
  /** Unanswered actions, numbered on from the confirmed `seq`. @type {Action[]} */
  #pending = [];
  /** While `stalled` or `syncing`, new actions wait. @type {"open" | "down" | "stalled" | "syncing"} */
  #link = "open";
  #timer = 0;
  #options;

  /**
   * @param {{ variant: Variant, race: string, undo: Settings["undo"], send: (message: Message) => unknown,
   *   onChange: () => void, onRefusal: (message: string) => void }} options
   */
  constructor(options) {
    this.#options = options;
  }

  get linked() {
    return this.#link !== "down";
  }

  /** Shows an action at once and sends it. @param {Action} action @returns {boolean} whether it was possible */
  act(action) {
    const next = this.state && this.#step(this.state, action);
    if (!next) return false;
    this.state = next;
    this.#pending.push(action);
    if (this.#link === "open") {
      this.#send(action, next.seq);
      if (this.#pending.length === 1) this.#retryIn(UNANSWERED_MS);
    }
    this.#options.onChange();
    return true;
  }

  /** Takes a snapshot's board, and resends whatever it does not include. @param {Board} board */
  load(board) {
    if (this.#confirmed && board.seq < this.#confirmed.seq) {
      this.#pending = [];
      this.#options.onRefusal("The server lost your latest moves. Play on from here.");
    }
    this.#adopt(board);
    this.#resend();
  }

  /** @param {Message} message */
  receive(message) {
    const confirmed = this.#confirmed;
    if (!confirmed || (message.race && message.race !== this.#options.race)) return;
    if (message.type === "board" && message.board.seq > confirmed.seq) this.#adopt(message.board);
    if (!(message.seq > confirmed.seq) || this.#link === "syncing") return;
    if (message.type === "ack") this.#acknowledge(confirmed, message);
    if (message.type === "error") this.#refuse(confirmed, message);
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    if (!connected) {
      this.#link = "down";
      clearTimeout(this.#timer);
    } else if (this.#link === "down") this.#stall(); // A reconnect brings a snapshot, which ends the stall.
  }

  destroy() {
    clearTimeout(this.#timer);
  }

  /** @param {State} confirmed @param {Message} ack */
  #acknowledge(confirmed, { seq, card }) {
    const [action] = this.#pending;
    const next = action && seq === confirmed.seq + 1 && this.#step(confirmed, action, card ?? undefined);
    if (!next || next.blind) return this.#sync();
    this.#pending.shift();
    this.#confirm(next);
  }

  /** @param {State} confirmed @param {Message} error */
  #refuse(confirmed, { code, seq, message }) {
    // An answer that skips the oldest action says nothing about that one, which may never have arrived.
    if (code === "unavailable" || code === "rate_limited" || seq > confirmed.seq + 1) return this.#stall();
    this.#pending = [];
    this.#sync();
    this.#options.onRefusal(message);
    this.#confirm(confirmed);
  }

  /** @param {Board} board */
  #adopt(board) {
    let expected = this.#confirmed;
    for (const action of this.#pending.splice(0, board.seq - (expected?.seq ?? board.seq))) {
      expected &&= this.#step(expected, action);
    }
    const foreseen = expected?.seq === board.seq && fingerprint(expected.position) === fingerprint(board);
    const past = foreseen && !expected?.blind ? (expected?.past ?? null) : null;
    this.#confirm({ seq: board.seq, position: copy(board), undoable: board.undoable, past });
  }

  /** Replays the pending actions on a new confirmed state, as far as they still apply. @param {State} state */
  #confirm(state) {
    this.#confirmed = state;
    this.state = state;
    for (const [index, action] of this.#pending.entries()) {
      const next = this.#step(this.state, action);
      if (next) this.state = next;
      else this.#pending.length = index;
    }
    if (this.#link === "open") this.#retryIn(UNANSWERED_MS);
    this.#options.onChange();
  }

  /** @param {State} state @param {Action} action @param {string} [drawn] @returns {State | null} */
  #step(state, action, drawn) {
    const { variant, undo } = this.#options;
    const seq = state.seq + 1;
    if (action.type === "restart") return { ...state, seq, undoable: 0, past: null, blind: true };
    if (action.type === "undo") {
      if (state.undoable === 0) return null;
      return { ...(state.past ?? { ...state, blind: true }), seq, undoable: state.undoable - 1 };
    }
    if (state.blind) return null;
    const position = copy(state.position);
    for (const move of action.moves) {
      if (refusal(variant, position, move)) return null;
      push(position, move, drawn);
    }
    const final = undo === "none" || (undo === "safe" && action.moves[0].source === STOCK);
    return { seq, position, undoable: final ? 0 : state.undoable + 1, past: final ? null : state };
  }

  /** @param {Action} action @param {number} seq */
  #send(action, seq) {
    const moves = action.type === "move" ? action.moves.map(formatMove) : undefined;
    this.#options.send({ type: action.type, race: this.#options.race, seq, moves });
  }

  #resend() {
    this.#link = "open";
    const first = (this.#confirmed?.seq ?? 0) + 1;
    for (const [index, action] of this.#pending.entries()) this.#send(action, first + index);
    this.#retryIn(UNANSWERED_MS);
  }

  #stall() {
    if (this.#link !== "stalled") this.#retryIn(RETRY_MS);
    this.#link = "stalled";
  }

  #sync() {
    this.#link = "syncing";
    this.#options.send({ type: "sync" });
    this.#retryIn(UNANSWERED_MS);
  }

  /** @param {number} ms */
  #retryIn(ms) {
    clearTimeout(this.#timer);
    if (this.#link === "open" && this.#pending.length === 0) return;
    this.#timer = setTimeout(() => (this.#link === "syncing" ? this.#sync() : this.#resend()), ms);
  }
}
