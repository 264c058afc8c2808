/** The player's preferences: remembered where the browser allows it, and shared between tabs. */

import { Emitter } from "../lib/emitter.js";
import { scoped } from "../lib/site.js";
import { storage } from "../lib/storage.js";

/**
 * @typedef {object} Prefs
 * @property {"auto" | "light" | "dark"} theme
 * @property {boolean} fourColour
 * @property {boolean} sound
 * @property {boolean} autoPlay
 * @property {boolean} chatMuted
 */

const KEY = "impatience.prefs";
export const THEMES = /** @type {const} */ (["auto", "light", "dark"]);

/** @type {Prefs} */
const DEFAULTS = { theme: "auto", fourColour: false, sound: true, autoPlay: true, chatMuted: false };

/** @returns {Prefs} */
function read() {
  const stored = storage.getParsed(KEY);
  const valid = Object.entries(DEFAULTS).map(([name, fallback]) => {
    const value = stored?.[name];
    const fits = name === "theme" ? THEMES.includes(value) : typeof value === "boolean";
    return [name, fits ? value : fallback];
  });
  return Object.fromEntries(valid);
}

let current = read();

/** @type {Emitter<{ change: Prefs }>} */
const changes = new Emitter();

/** @param {Prefs} next */
function adopt(next) {
  current = next;
  changes.emit("change", current);
}

addEventListener("storage", (event) => {
  if (event.key === scoped(KEY) || event.key === null) adopt(read());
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
   * Calls `listener` now and after every change, until `signal` aborts.
   * @param {(prefs: Prefs) => void} listener @param {AbortSignal} [signal]
   */
  subscribe(listener, signal) {
    changes.on("change", listener, signal);
    listener(current);
  },
};

/** Keeps the page in the chosen theme, or in the device's if the choice is "auto". */
export function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const page = document.documentElement;
    page.dataset.theme = current.theme === "auto" ? (dark.matches ? "dark" : "light") : current.theme;
    const felt = getComputedStyle(page).getPropertyValue("--felt");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", felt);
  };
  dark.addEventListener("change", apply);
  prefs.subscribe(apply);
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
