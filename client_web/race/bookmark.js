/** Remembers a run that is still going, so that the home page can lead back to it. */

import { storage } from "../lib/storage.js";

const KEY = "impatience.run";
const LONGEST_MS = 6 * 3600 * 1000;

/** @param {import("../net/protocol.js").Room} room @param {boolean} playing */
export function bookmark({ code, now, ends_at }, playing) {
  if (playing) storage.set(KEY, `${code} ${Date.now() + (ends_at ? ends_at - now : LONGEST_MS)}`);
  else dropBookmark(code);
}

/** @param {string} code */
export function dropBookmark(code) {
  if (unfinishedRoom() === code) storage.set(KEY, null);
}

export function unfinishedRoom() {
  const [code, until] = storage.get(KEY)?.split(" ") ?? [];
  return Number(until) > Date.now() ? code : null;
}
