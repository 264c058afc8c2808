/** The people whom this browser has muted. Nobody else is told. */

import { Emitter } from "../lib/emitter.js";
import { storage } from "../lib/storage.js";
import { prefs } from "../ui/prefs.js";

const KEY = "impatience.muted";
const MOST = 500;

/** @type {Emitter<{ change: void }>} */
const changes = new Emitter();
let muted = storage.getList(KEY);

/** @param {string[]} players */
function adopt(players) {
  muted = players;
  changes.emit("change");
}

storage.watch(KEY, () => adopt(storage.getList(KEY)));

export const mutes = {
  /** @param {string} player */
  has: (player) => muted.includes(player),

  /** @param {string} player @param {boolean} isMuted */
  set(player, isMuted) {
    const players = [...muted.filter((other) => other !== player), ...(isMuted ? [player] : [])].slice(-MOST);
    storage.setList(KEY, players);
    adopt(players);
  },

  /** @param {() => void} listener @param {AbortSignal} signal */
  onChange: (listener, signal) => changes.on("change", listener, signal),
};

/** Whether a line is someone else's, and the viewer wants to hear it. @param {{ player: string }} line @param {string} me */
export const isHeard = ({ player }, me) => player !== me && !prefs.get("chatMuted") && !mutes.has(player);
