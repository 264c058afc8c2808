/** The texts of results, replays and spectators' pages. */

export const views = /** @type {const} */ ({});
