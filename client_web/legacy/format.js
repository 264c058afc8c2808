// @ts-nocheck
/** Numbers, times and settings in a player's words. */

/** @import { Room, Variant } from "../net/protocol.js" */

/** "3:07" or "1:02:03". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => `${part}`.padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}

/** A result, to the tenth: "3:07.4". @param {number} ms */
export const formatTime = (ms) => `${formatClock(ms)}.${Math.floor(ms / 100) % 10}`;

/** "1 card", "2 cards". @param {number} count @param {string} noun */
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** "10 minutes", "45 seconds". @param {number} seconds */
export const formatSpan = (seconds) =>
  seconds % 60 ? plural(seconds, "second") : plural(seconds / 60, "minute");

/** "1st", "22nd". @param {number} place */
export function ordinal(place) {
  const teen = Math.floor(place / 10) % 10 === 1;
  return place.toLocaleString("en") + ((!teen && ["th", "st", "nd", "rd"][place % 10]) || "th");
}

/** Keeps a name's writing direction from reordering the sentence around it. @param {string} name */
export const isolate = (name) => `\u2068${name}\u2069`;

/** @param {Variant} variant */
export const packSize = (variant) => variant.decks * 52;

/** What kind of deal a room has. @param {Room} room */
export function dealLabel({ deal, settings }) {
  if (deal === "proved") return `Proved winnable · ${settings.grade}`;
  return { finding: "Finding a deal…", random: "Random deal", known: "Known deal · unranked" }[deal];
}

/** The path that a typed code or a pasted link leads to, or null if it is neither. @param {string} text */
export function roomPath(text) {
  const link = /\/([rw])\/([^/?#\s]+)/i.exec(text);
  const code = (link?.[2] ?? text).replace(/%20|[\s\p{Pd}.,)]/gu, "").toUpperCase();
  return /^[A-Z0-9]{4,16}$/.test(code) ? `/${link?.[1].toLowerCase() ?? "r"}/${code}` : null;
}
