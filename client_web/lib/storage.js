/**
 * `localStorage` that never throws. What a private window or a full disk refuses is kept in the tab's history entry,
 * which lasts through a reload, though not past the tab's closing.
 */

import { scoped } from "./site.js";

/** Browsers refuse a page that writes to its history much more often. */
const SAVE_MS = 400;

/** @type {Record<string, string | null>} */
const refused = { ...history.state?.storage };
let saveIsDue = false;

function saveRefused() {
  saveIsDue = false;
  if (Object.keys(refused).length || history.state?.storage)
    history.replaceState({ ...history.state, storage: refused }, "");
}

// The page may have moved to another history entry since the last write.
if (storageIsBlocked()) addEventListener("beforeunload", saveRefused);

function storageIsBlocked() {
  const probe = scoped("impatience.probe");
  try {
    localStorage.setItem(probe, "1");
    localStorage.removeItem(probe);
    return false;
  } catch {
    return true;
  }
}

export const storage = {
  /** Whether nothing will outlast this tab. */
  isBlocked: storageIsBlocked,

  /** Call it after moving to another history entry, which would otherwise start empty. */
  carryOver: saveRefused,

  /** @param {string} key */
  get(key) {
    if (key in refused) return refused[key];
    try {
      return localStorage.getItem(scoped(key));
    } catch {
      return null;
    }
  },

  /** @param {string} key @param {string | null} value `null` removes the key. */
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(scoped(key));
      else localStorage.setItem(scoped(key), value);
      if (!(key in refused)) return;
      delete refused[key];
    } catch {
      refused[key] = value;
    }
    if (!saveIsDue) setTimeout(saveRefused, SAVE_MS);
    saveIsDue = true;
  },

  /** @param {string} key @returns {any} null unless JSON is stored there */
  getParsed(key) {
    try {
      return JSON.parse(storage.get(key) ?? "null");
    } catch {
      return null;
    }
  },

  /** @param {string} key @returns {any[]} empty unless a list is stored there */
  getList(key) {
    const list = storage.getParsed(key);
    return Array.isArray(list) ? list : [];
  },

  /** @param {string} key @param {unknown[]} list */
  setList(key, list) {
    storage.set(key, list.length ? JSON.stringify(list) : null);
  },

  /** @param {string} key @param {() => void} listener called when another tab changes it */
  watch(key, listener) {
    addEventListener("storage", (event) => event.key === scoped(key) && listener());
  },
};
