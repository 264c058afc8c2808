/**
 * Who this browser plays as. The token is all that a player has, so one that a server does not know is set aside,
 * never dropped: that server may have been started on the wrong data folder.
 */

import { storage } from "../lib/storage.js";

const TOKEN_KEY = "impatience.token";
const NAME_KEY = "impatience.name";
const SPARES_KEY = "impatience.spareTokens";
const MOST_SPARES = 8;

export const identity = {
  get token() {
    return storage.get(TOKEN_KEY);
  },
  set token(token) {
    storage.set(TOKEN_KEY, token);
  },

  /** A name that the player chose, for a server that does not know the token. */
  get name() {
    return storage.get(NAME_KEY);
  },
  set name(name) {
    storage.set(NAME_KEY, name);
  },

  /** The tokens that were set aside, oldest first. @returns {string[]} */
  get spares() {
    return storage.getList(SPARES_KEY).filter((token) => typeof token === "string");
  },

  /** @param {string} token */
  setAside(token) {
    const others = identity.spares.filter((spare) => spare !== token);
    // The oldest has the longest history. The latest have only stood in for it.
    storage.setList(SPARES_KEY, [...others.slice(0, MOST_SPARES - 1), token]);
  },

  /** @param {string} token */
  dropSpare(token) {
    const others = identity.spares.filter((spare) => spare !== token);
    storage.setList(SPARES_KEY, others);
  },

  /** @param {() => void} listener called when another tab has changed the token */
  onChange: (listener) => storage.watch(TOKEN_KEY, listener),
};
