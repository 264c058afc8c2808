/** What a rated race did to the viewer's own rating, for the top of its results. */

import { rich, t } from "../../i18n/index.js";
import { changeMark, ratingText } from "../../race/ratings.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RatingChanges } from "../../race/ratings.js" */

/** Those whose ratings the race should move. @param {Room} room */
export function contenders({ players }) {
  const began = players.filter(({ seq, program }) => seq > 0 && !program).map(({ player }) => player);
  return began.length > 1 ? began : [];
}

/** @param {Room} room @param {string} me */
function whyUnmoved(room, me) {
  if (!room.players.find(({ player }) => player === me)?.seq) return t("rating.void.you");
  return t(contenders(room).includes(me) ? "rating.notYet" : "rating.void.others");
}

/**
 * @param {{ variant: string }} race @param {string} me @param {RatingChanges} changes
 * @param {Room} [finished] the room as the race left it, if this page saw that
 */
export function ownRating({ variant }, me, changes, finished) {
  const change = changes.byPlayer?.[me];
  const raced = finished?.players.some(({ player }) => player === me);
  if (!change && !raced) return null;
  const ladder = (/** @type {string[]} */ words) => h("a", { href: `/ladder/${variant}` }, words);
  return h(
    "div",
    { class: "own-rating", role: "status" },
    change && [
      h("p", { class: "rating-figure" }, ratingText(change), " ", changeMark(change)),
      h(
        "p",
        { class: "detail" },
        rich(change.provisional ? "rating.own.provisional" : "rating.own", { ladder }),
      ),
    ],
    changes.hasFailed && h("p", { class: "small muted" }, t("rating.failed")),
    !change && changes.byPlayer && finished && h("p", { class: "small muted" }, whyUnmoved(finished, me)),
  );
}
