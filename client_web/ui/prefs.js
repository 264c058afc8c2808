/** The player's preferences: remembered where the browser allows it, and shared between tabs. */

/**
 * @typedef {object} Prefs
 * @property {"auto" | "light" | "dark"} theme
 * @property {boolean} fourColour
 * @property {boolean} sound
 * @property {boolean} autoPlay
 * @property {boolean} chatMuted
 */

const KEY = "impatience.prefs";
const THEMES = ["auto", "light", "dark"];

/** @type {Prefs} */
const DEFAULTS = { theme: "auto", fourColour: false, sound: true, autoPlay: true, chatMuted: false };

/** `localStorage` that never throws: private windows and full disks refuse it. */
export const storage = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {string | null} value `null` removes the key. */
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      // The value then lasts as long as the page.
    }
  },
};

/** @returns {Prefs} */
function read() {
  let stored;
  try {
    stored = JSON.parse(storage.get(KEY) ?? "{}");
  } catch {
    stored = null;
  }
  const valid = Object.entries(DEFAULTS).map(([name, fallback]) => {
    const value = stored?.[name];
    const fits = name === "theme" ? THEMES.includes(value) : typeof value === "boolean";
    return [name, fits ? value : fallback];
  });
  return Object.fromEntries(valid);
}

let current = read();

/** @type {Set<(prefs: Prefs) => void>} */
const listeners = new Set();

/** @param {Prefs} next */
function adopt(next) {
  current = next;
  for (const listener of listeners) listener(current);
}

addEventListener("storage", (event) => {
  if (event.key === KEY || event.key === null) adopt(read());
});

export const prefs = {
  /** @template {keyof Prefs} Name @param {Name} name */
  get: (name) => current[name],

  /** @template {keyof Prefs} Name @param {Name} name @param {Prefs[Name]} value */
  set(name, value) {
    const next = { ...current, [name]: value };
    storage.set(KEY, JSON.stringify(next));
    adopt(next);
  },

  /**
   * Calls `listener` now and after every change, until the returned function is called.
   * @param {(prefs: Prefs) => void} listener
   */
  subscribe(listener) {
    listeners.add(listener);
    listener(current);
    return () => void listeners.delete(listener);
  },
};
