/** What the outbox holds, how that is stored, and the rules for sending it. */

import { storage } from "../lib/storage.js";

/** @import { ClientMessage } from "./protocol.js" */
/** @import { Refusal } from "./refusal.js" */

/** @typedef {Extract<ClientMessage, { type: "move" | "undo" | "restart" }>} ActionMessage */
/** @typedef {ActionMessage | Extract<ClientMessage, { type: "finish" | "chat" | "leave" | "rename" }>} Durable */
/** A room, and whether it was entered as a spectator. @typedef {{ code: string, watching: boolean }} Address */

/**
 * @typedef {object} Letter
 * @property {string} id
 * @property {number} at when it was written, by the device's clock
 * @property {string} player who wrote it. It is sent as nobody else.
 * @property {Address | null} room
 * @property {Durable} message
 */

const KEY = "impatience.outbox";
/** The longest time limit. It also clears out the letters of a player who has left this browser. */
const KEPT_MS = 7 * 24 * 3600 * 1000;

/** Not `crypto.randomUUID`, which a page on a LAN does not have. */
export const randomId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Durable} message @returns {message is ActionMessage} */
export const isAction = (message) => "seq" in message;

/**
 * Whether a letter is held back until an earlier one has been answered. Otherwise it could overtake one that has to
 * be sent again. Actions need not wait for each other, as their `seq` keeps them in order.
 * @param {Letter} letter @param {Letter} earlier
 */
export function mustFollow({ room, message }, earlier) {
  if (room?.code !== earlier.room?.code || isAction(message)) return false;
  if (message.type === "finish") return isAction(earlier.message);
  return message.type === "leave" || message.type === earlier.message.type;
}

/** A run that has met its limit stays at it. @param {Refusal} refusal */
export const isWorthRetrying = ({ passing, key }) =>
  passing && key !== "too_many_actions" && key !== "too_many_moves";

/** Every player's letters. They are read afresh each time, as another tab may have changed them. */
export const letters = {
  /** @returns {Letter[]} */
  read: () => storage.getList(KEY).filter((letter) => letter?.message && Date.now() - letter.at < KEPT_MS),

  /** @param {Letter} letter */
  add: (letter) => storage.setList(KEY, [...letters.read(), letter]),

  /** @param {Letter[]} done */
  remove(done) {
    const ids = new Set(done.map(({ id }) => id));
    const rest = letters.read().filter(({ id }) => !ids.has(id));
    storage.setList(KEY, rest);
  },

  /** @param {() => void} listener called when another tab has changed them */
  onChange: (listener) => storage.watch(KEY, listener),
};
