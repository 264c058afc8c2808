/**
 * Client-side prediction: the player's run, played ahead of the server. The table shows the last confirmed state
 * with the pending actions applied on top, so a refusal or a fresh snapshot only has to change one of the two.
 */

import { copy, push, refusal, samePosition } from "../games/game.js";
import { formatMove, STOCK } from "../games/moves.js";
import { t } from "../i18n/index.js";
import { Refusal } from "../net/refusal.js";

/** @import { Ack, Board, BoardUpdate, ClientMessage, Error as ServerError, Settings } from "../net/protocol.js" */
/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

/** @typedef {{ type: "move", moves: Move[] } | { type: "undo" } | { type: "restart" }} Action */

/**
 * @typedef {object} State
 * @property {number} seq
 * @property {Position} position
 * @property {number} undoable
 * @property {State | null} past what an undo goes back to, if this page has seen it
 * @property {boolean} [stale] only the server knows the position: after a restart, or an undo past `past`
 */

const RETRY_MS = 1000;
const UNANSWERED_MS = 4000;

export class Prediction {
  /** What the table shows. Null before the first `load`. @type {State | null} */
  state = null;
  /** @type {State | null} */
  #confirmed = null;
  /** Unanswered actions, numbered on from the confirmed `seq`. @type {Action[]} */
  #pending = [];
  /**
   * Actions are sent only while this is `open`. It is `stalled` until they are all sent again after a pause, and
   * `syncing` until a snapshot comes.
   * @type {"open" | "down" | "stalled" | "syncing"} */
  #link = "open";
  #timer = 0;
  #options;

  /**
   * @param {{ variant: Variant, race: string, undo: Settings["undo"], send: (message: ClientMessage) => unknown,
   *   onChange: () => void, onRefusal: (message: string) => void }} options
   */
  constructor(options) {
    this.#options = options;
  }

  get connected() {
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
      this.#options.onRefusal(t("table.movesLost"));
    }
    this.#adopt(board);
    this.#resend();
  }

  /** @param {Ack | BoardUpdate | ServerError} message */
  receive(message) {
    const confirmed = this.#confirmed;
    if (!confirmed || (message.type !== "error" && message.race !== this.#options.race)) return;
    const seq = message.type === "board" ? message.board.seq : message.seq;
    if (!seq || seq <= confirmed.seq) return;
    if (message.type === "board") return this.#adopt(message.board);
    if (this.#link === "syncing") return;
    if (message.type === "ack") this.#acknowledge(confirmed, message);
    else this.#refuse(confirmed, message);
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

  /** @param {State} confirmed @param {Ack} ack */
  #acknowledge(confirmed, { seq, card }) {
    const [action] = this.#pending;
    const next = action && seq === confirmed.seq + 1 && this.#step(confirmed, action, card ?? undefined);
    if (!next || next.stale) return this.#sync();
    this.#pending.shift();
    this.#confirm(next);
  }

  /** @param {State} confirmed @param {ServerError} error */
  #refuse(confirmed, error) {
    const { code, seq } = error;
    // An answer that skips the oldest action says nothing about that one, which may never have arrived.
    if (code === "unavailable" || code === "rate_limited" || (seq ?? 0) > confirmed.seq + 1)
      return this.#stall();
    this.#pending = [];
    this.#sync();
    this.#options.onRefusal(new Refusal(error).message);
    this.#confirm(confirmed);
  }

  /** Confirms the server's board. The undo history is kept if that is the board that was predicted. @param {Board} board */
  #adopt(board) {
    let expected = this.#confirmed;
    for (const action of this.#pending.splice(0, board.seq - (expected?.seq ?? board.seq))) {
      expected &&= this.#step(expected, action);
    }
    const predicted = expected?.seq === board.seq && samePosition(expected.position, board);
    const past = predicted && !expected?.stale ? (expected?.past ?? null) : null;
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
    if (action.type === "restart") return { ...state, seq, undoable: 0, past: null, stale: true };
    if (action.type === "undo") {
      if (state.undoable === 0) return null;
      return { ...(state.past ?? { ...state, stale: true }), seq, undoable: state.undoable - 1 };
    }
    if (state.stale) return null;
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
    const { race, send } = this.#options;
    if (action.type !== "move") return send({ type: action.type, race, seq });
    const [first, ...rest] = action.moves.map(formatMove);
    return send({ type: "move", race, seq, moves: [first, ...rest] });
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
