/** The result of a race that the player went on from before it had ended. */

import { t } from "../../i18n/index.js";
import { after } from "../../lib/timers.js";
import { ratingText } from "../../race/ratings.js";
import { h } from "../../ui/render.js";
import { placeOutOf } from "../daily/result.js";

const ASK_EVERY_MS = 3000;

/**
 * @param {import("../../ui/page.js").PageContext} ctx @param {string} race
 * @param {(line: import("../../ui/render.js").Child) => void} onResult
 */
export async function awaitResult(ctx, race, onResult) {
  const { connection, signal } = ctx;
  const profile = await connection.request({ type: "profile" }, { signal }).catch(() => null);
  const result = profile?.recent.find((each) => each.race === race);
  if (!profile || !result) return after(ASK_EVERY_MS, () => awaitResult(ctx, race, onResult), signal);
  const [place, rating] = [placeOutOf(result.place, result.racers), profile.ratings[result.variant]];
  const text = rating
    ? t("find.last.rated", { place, rating: ratingText(rating) })
    : t("find.last", { place });
  onResult(
    h(
      "p",
      { key: "last", class: "note message aside", role: "status" },
      h("a", { href: `/replay/${race}` }, text),
    ),
  );
}
