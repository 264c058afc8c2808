import { scoped } from "./site.js";

/** `localStorage` that never throws: private windows and full disks refuse it. */
export const storage = {
  /** @param {string} key */
  get(key) {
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
    } catch {
      // The value then lasts as long as the page.
    }
  },
};
