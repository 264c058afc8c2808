/** Remembers a run that is still going, paused games and a room that the player sits in, so that the home page can lead back. */

import { storage } from "../lib/storage.js";

const RUN_KEY = "impatience.run";
const SEAT_KEY = "impatience.seat";
const PAUSED_KEY = "impatience.paused";
const MOST_PAUSED = 5;
const LONGEST_RUN_MS = 6 * 3600 * 1000;
const LONGEST_PAUSE_MS = 7 * 24 * 3600 * 1000;
const SEAT_MS = 3600 * 1000;

/** @param {string} key */
function read(key) {
  const [code, until] = storage.get(key)?.split(" ") ?? [];
  return Number(until) > Date.now() ? code : null;
}

/** @param {string} key @param {string} code @param {number} ms */
const keep = (key, code, ms) => storage.set(key, `${code} ${Date.now() + ms}`);

/** @param {string} key @param {string} code */
function drop(key, code) {
  if (read(key) === code) storage.set(key, null);
}

/** The latest first. @returns {{ code: string, variant: string, until: number }[]} */
export const pausedGames = () => storage.getList(PAUSED_KEY).filter((game) => game?.until > Date.now());

/** @param {string} code @param {ReturnType<typeof pausedGames>} games what takes the place of that room's entry */
function replacePaused(code, ...games) {
  const before = pausedGames();
  const others = before.filter((game) => game.code !== code);
  // Every roster of every room comes this way, and nearly always changes nothing.
  if (!games.length && others.length === before.length) return;
  storage.setList(PAUSED_KEY, [...games, ...others].slice(0, MOST_PAUSED));
}

/** @param {import("../net/protocol.js").Room} room @param {boolean} playing */
export function bookmark({ code, now, ends_at, paused_at, kind, variant }, playing) {
  if (paused_at) replacePaused(code, { code, variant, until: Date.now() + LONGEST_PAUSE_MS });
  else replacePaused(code);
  if (playing && !paused_at) keep(RUN_KEY, code, ends_at ? ends_at - now : LONGEST_RUN_MS);
  else drop(RUN_KEY, code);
  if (kind === "friends") keep(SEAT_KEY, code, SEAT_MS);
}

/** @param {string} code */
export function dropBookmark(code) {
  drop(RUN_KEY, code);
  drop(SEAT_KEY, code);
  replacePaused(code);
}

/** For when this device becomes another player. */
export function dropBookmarks() {
  storage.set(RUN_KEY, null);
  storage.set(SEAT_KEY, null);
  storage.set(PAUSED_KEY, null);
}

export const unfinishedRoom = () => read(RUN_KEY);

/** The latest shared room that the player went away from without leaving it. It may have closed since. */
export const latestRoom = () => read(SEAT_KEY);
