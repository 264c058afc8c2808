/** The texts of the card table, and of the pages that are not a room. */

export const more = /** @type {const} */ ({
  "rules.title": "Rules",
  "rules.heading": "How to play",
  "rules.games": "Games",
});
