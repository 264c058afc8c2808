/** What the outbox holds, how that is stored, and the rules for sending it. */

import { storage } from "../lib/storage.js";

/** @import { ClientMessage, Room } from "./protocol.js" */
/** @import { Refusal } from "./refusal.js" */

/** @typedef {Extract<ClientMessage, { type: "move" | "undo" | "restart" }>} ActionMessage */
/** @typedef {ActionMessage | Extract<ClientMessage, { type: "finish" | "chat" | "leave" | "rename" }>} Durable */
/** A room, and whether it was entered as a spectator. @typedef {{ code: string, watching: boolean }} Address */

/**
 * How a socket found the room when it came in.
 * @typedef {object} Arrival
 * @property {number} at by the server's clock
 * @property {string} race
 * @property {number} seq how many of the player's actions were stored, from whichever device
 */

/**
 * @typedef {object} Letter
 * @property {string} id
 * @property {number} at when it was written, by the device's clock
 * @property {string} player who wrote it. It is sent as nobody else.
 * @property {Address | null} room
 * @property {number} enteredAt when this browser last came into that room, by the server's clock
 * @property {Durable} message
 */

const KEY = "impatience.outbox";
/** The longest time limit. It also clears out the letters of a player who has left this browser. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Not `crypto.randomUUID`, which a page on a LAN does not have. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Durable} message @returns {message is ActionMessage} */
export const isAction = (message) => "seq" in message;

/** @param {Letter} letter */
export const endsRun = ({ message }) => message.type === "finish" || message.type === "leave";

/** @param {Room} room @returns {Arrival} */
export const arrivalIn = ({ now, race, board }) => ({ at: now, race, seq: board?.seq ?? 0 });

/**
 * Whether a letter is held back until an earlier one has been answered. Otherwise it could overtake one that has to
 * be sent again. An action's `seq` keeps it in order, so it waits only for one whose `seq` the server has used already.
 * That may have been for another device's action, and then those after it were made on a board that is gone.
 * @param {Letter} letter @param {Letter} earlier @param {Arrival | null} arrival of the socket that would take it
 */
export function mustFollow({ room, message }, earlier, arrival) {
  if (room?.code !== earlier.room?.code) return false;
  if (isAction(message)) {
    const before = earlier.message;
    return isAction(before) && before.race === arrival?.race && before.seq <= arrival.seq;
  }
  if (message.type === "finish") return isAction(earlier.message);
  return message.type === "leave" || message.type === earlier.message.type;
}

/** A Leave must not be taken for older than this browser's own connection to the seat. @param {Letter} letter @returns {Durable} */
export const contentOf = ({ message, enteredAt }) =>
  message.type === "leave" ? { ...message, at: Math.max(message.at ?? 0, enteredAt) } : message;

/**
 * A run that has met its limit stays at it. Moves that another device's pause has overtaken wait for its end.
 * @param {Refusal} refusal
 */
export const isWorthRetrying = ({ passing, key }) =>
  key === "game_is_paused" || (passing && key !== "too_many_actions" && key !== "too_many_moves");

/** Every player's letters. They are read afresh each time, as another tab may have changed them. */
export const letters = {
  /** @returns {Letter[]} */
  read: () => storage.getList(KEY).filter((letter) => letter?.message && Date.now() - letter.at < KEPT_MS),

  /** @param {Letter} letter */
  add: (letter) => storage.setList(KEY, [...letters.read(), letter]),

  /** @param {string} code @param {number} enteredAt */
  noteEntry(code, enteredAt) {
    const noted = letters.read().map((each) => (each.room?.code === code ? { ...each, enteredAt } : each));
    if (noted.length) storage.setList(KEY, noted);
  },

  /** @param {Letter[]} done */
  remove(done) {
    const ids = new Set(done.map(({ id }) => id));
    const rest = letters.read().filter(({ id }) => !ids.has(id));
    storage.setList(KEY, rest);
  },

  /** @param {() => void} listener called when another tab has changed them */
  onChange: (listener) => storage.watch(KEY, listener),
};
