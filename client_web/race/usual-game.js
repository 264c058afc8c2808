/** The game that a page opens on when its address names none: the last one chosen at home or for the daily. */

import { storage } from "../lib/storage.js";

/** @import { Variant } from "../net/protocol.js" */

const KEY = "impatience.daily";

/** @param {Variant[]} variants */
export const usualVariant = (variants) => variants.find(({ id }) => id === storage.get(KEY)) ?? variants[0];

/** @param {string} id */
export const rememberVariant = (id) => storage.set(KEY, id);
