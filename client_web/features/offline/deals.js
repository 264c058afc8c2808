/** The proved deals that ship with the client, and whose turn it is. scripts/generate-deals writes deals.json. */

import { storage } from "../../lib/storage.js";

export const GRADES = /** @type {const} */ (["easy", "medium", "hard"]);

/** @typedef {(typeof GRADES)[number]} Grade */
/** @typedef {{ variant: import("../../games/game.js").Variant, seeds: Record<Grade, string[]> }} Stock */

/** @returns {Promise<Stock[] | null>} one for each game, or null if the file cannot be had */
export const loadDeals = () =>
  fetch(import.meta.resolve("./deals.json"))
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

/** No deal comes again until all the others of its grade have. @param {Stock} stock @param {Grade} grade */
export function takeSeed({ variant, seeds }, grade) {
  const key = `impatience.offline.last.${variant.id}.${grade}`;
  const seed = seeds[grade][(seeds[grade].indexOf(storage.get(key) ?? "") + 1) % seeds[grade].length];
  storage.set(key, seed);
  return seed;
}
