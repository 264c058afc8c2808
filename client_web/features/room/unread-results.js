/** The races that this browser has played and not yet moved on from. Their results come before the next lobby. */

import { storage } from "../../lib/storage.js";

const KEY = "impatience.unreadResults";
/** Enough for every room that has a tab open. */
const MOST = 8;

export const unreadResults = {
  /** @param {string} race */
  has: (race) => storage.getList(KEY).includes(race),

  /** @param {string} race */
  add(race) {
    if (!unreadResults.has(race)) storage.setList(KEY, [...storage.getList(KEY), race].slice(-MOST));
  },

  /** @param {string} race */
  delete(race) {
    const others = storage.getList(KEY).filter((each) => each !== race);
    storage.setList(KEY, others);
  },
};
