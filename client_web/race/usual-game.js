/** The game that a page opens on when its address names none. */

import { storage } from "../lib/storage.js";

/** @import { Variant } from "../net/protocol.js" */

const HOME_KEY = "impatience.variant";
const LATEST_KEY = "impatience.daily";

/** The id of the game that is ticked at home, if one has been chosen. */
export const homeChoice = () => storage.get(HOME_KEY);

/** The last one chosen, at home or for the daily. @param {Variant[]} variants */
export const usualVariant = (variants) =>
  variants.find(({ id }) => id === storage.get(LATEST_KEY)) ?? variants[0];

/** @param {string} id */
export const rememberVariant = (id) => storage.set(LATEST_KEY, id);

/** @param {string} id */
export function chooseAtHome(id) {
  storage.set(HOME_KEY, id);
  rememberVariant(id);
}
