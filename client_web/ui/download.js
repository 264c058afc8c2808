/** Handing the player a file that the page has made. */

import { element } from "./render.js";

const STARTS_WITHIN_MS = 60_000;

/** @param {string} name @param {string} type @param {string} text */
export function download(name, type, text) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), STARTS_WITHIN_MS);
}
