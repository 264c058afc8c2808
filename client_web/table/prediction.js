/**
 * Client-side prediction: the player's run, played ahead of the server. The table shows the last confirmed state
 * with the pending actions applied on top, so a refusal or a fresh snapshot only has to change one of the two.
 * Getting the actions to the server is the job of net/outbox.js.
 */

import { copy, push, refusal, samePosition, shows } from "../games/game.js";
import { formatMove, parseMove } from "../games/moves.js";
import { t } from "../i18n/index.js";

/** @import { Ack, Board, BoardUpdate, Settings } from "../net/protocol.js" */
/** @import { ActionMessage } from "../net/letters.js" */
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

/**
 * The way to the server, for one run.
 * @typedef {object} Uplink
 * @property {(message: ActionMessage) => void} send keeps it until the server has answered
 * @property {() => ActionMessage[]} unsent those that are kept, from before a reload too, in order
 * @property {() => void} withdraw drops them
 * @property {() => void} sync asks for a snapshot
 */

/** @param {ActionMessage} message @returns {Action} */
const actionOf = (message) =>
  message.type === "move" ? { type: "move", moves: message.moves.map(parseMove) } : { type: message.type };

/** The hidden cards that an action showed. @param {Ack} ack */
export const shownIn = ({ card, cards }) => cards ?? (card ? [card] : []);

/** The state after an action that cannot be followed. @param {State} state @returns {State} */
const skip = (state) => ({ ...state, seq: state.seq + 1, stale: true });

export class Prediction {
  /** What the table shows. Null before the first `load`. @type {State | null} */
  state = null;
  /** @type {State | null} */
  #confirmed = null;
  /** Unanswered actions, numbered on from the confirmed `seq`. @type {Action[]} */
  #pending = [];
  connected = true;
  /** Whether a snapshot has been asked for. */
  #syncing = false;
  #options;

  /**
   * @param {{ variant: Variant, race: string, undo: Settings["undo"], uplink: Uplink,
   *   onChange: () => void, onRefusal: (message: string) => void }} options
   */
  constructor(options) {
    this.#options = options;
  }

  /** Whether the server has stored all that the table shows. */
  get saved() {
    return this.#pending.length === 0;
  }

  /** Shows an action at once and sends it. @param {Action} action @returns {boolean} whether it was possible */
  act(action) {
    const next = this.state && this.#step(this.state, action);
    if (!next) return false;
    this.state = next;
    this.#pending.push(action);
    this.#send(action, next.seq);
    this.#options.onChange();
    return true;
  }

  /** Takes a snapshot's board, and plays on it whatever it does not include. @param {Board} board */
  load(board) {
    const { uplink, onRefusal } = this.#options;
    let unsent = uplink.unsent().filter(({ seq }) => seq > board.seq);
    const acknowledged = Math.max(this.#confirmed?.seq ?? 0, (unsent[0]?.seq ?? 0) - 1);
    if (board.seq < acknowledged) {
      unsent = [];
      uplink.withdraw();
      onRefusal(t("table.movesLost"));
    }
    const state = this.#adopt(board);
    this.#syncing = false;
    this.#pending = unsent.map(actionOf);
    this.#confirm(state);
  }

  /** @param {Ack | BoardUpdate} message */
  receive(message) {
    const confirmed = this.#confirmed;
    if (!confirmed || message.race !== this.#options.race) return;
    const { seq } = message.type === "board" ? message.board : message;
    if (seq <= confirmed.seq) return;
    if (message.type === "board") this.#confirm(this.#adopt(message.board));
    else this.#acknowledge(confirmed, message);
  }

  /** The server has refused the oldest pending action, and with it the rest. @param {string} reason */
  refuse(reason) {
    if (!this.#confirmed) return;
    this.#pending = [];
    this.#sync();
    this.#options.onRefusal(reason);
    this.#confirm(this.#confirmed);
  }

  /** @param {State} confirmed @param {Ack} ack */
  #acknowledge(confirmed, ack) {
    const [action] = this.#pending;
    const next = action && ack.seq === confirmed.seq + 1 && this.#step(confirmed, action, shownIn(ack));
    if (!next || next.stale) return this.#sync();
    this.#pending.shift();
    this.#confirm(next);
  }

  /**
   * The state of the server's board. The undo history is kept if that is the board that was predicted.
   * @param {Board} board @returns {State}
   */
  #adopt(board) {
    let expected = this.#confirmed;
    for (const action of this.#pending.splice(0, board.seq - (expected?.seq ?? board.seq))) {
      expected &&= this.#step(expected, action);
    }
    const predicted = expected?.seq === board.seq && samePosition(expected.position, board);
    const past = predicted && !expected?.stale ? (expected?.past ?? null) : null;
    return { seq: board.seq, position: copy(board), undoable: board.undoable, past };
  }

  /** Replays the pending actions on a new confirmed state. @param {State} state */
  #confirm(state) {
    this.#confirmed = state;
    // One that cannot be followed is on its way all the same, and the server's answer will settle it.
    let ahead = state;
    for (const action of this.#pending) ahead = this.#step(ahead, action) ?? skip(ahead);
    this.state = ahead;
    this.#options.onChange();
  }

  /** @param {State} state @param {Action} action @param {string[]} [shown] @returns {State | null} */
  #step(state, action, shown) {
    const { variant, undo } = this.#options;
    const seq = state.seq + 1;
    if (action.type === "restart") return { ...state, seq, undoable: 0, past: null, stale: true };
    if (action.type === "undo") {
      if (state.undoable === 0) return null;
      return { ...(state.past ?? { ...state, stale: true }), seq, undoable: state.undoable - 1 };
    }
    if (state.stale) return null;
    const position = copy(state.position);
    let hasShown = false;
    for (const move of action.moves) {
      if (hasShown || refusal(variant, position, move)) return null;
      hasShown = shows(variant, position, move) > 0;
      push(variant, position, move, shown);
    }
    const final = undo === "none" || (undo === "safe" && hasShown);
    return { seq, position, undoable: final ? 0 : state.undoable + 1, past: final ? null : state };
  }

  /** @param {Action} action @param {number} seq */
  #send(action, seq) {
    const { race, uplink } = this.#options;
    if (action.type !== "move") return uplink.send({ type: action.type, race, seq });
    const [first, ...rest] = action.moves.map(formatMove);
    return uplink.send({ type: "move", race, seq, moves: [first, ...rest] });
  }

  #sync() {
    if (!this.#syncing) this.#options.uplink.sync();
    this.#syncing = true;
  }
}
