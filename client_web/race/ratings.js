/** Ratings as they are written, and how a finished race moved them. */

import { formatNumber, isolate, language, t } from "../i18n/index.js";
import { after } from "../lib/timers.js";
import { getJson } from "../net/http.js";
import { useStyles } from "../ui/loading.js";
import { h } from "../ui/render.js";
import { recordUrl } from "./record.js";

useStyles(import.meta.resolve("./styles/ratings.css"));

/** @import { RaceRatings, Rating, RatingChange } from "../net/protocol.js" */

const RETRY_MS = [1000, 3000, 10_000, 30_000];
// A rating is a name for a strength more than a quantity, so it has no separator, as a year has none.
const plain = new Intl.NumberFormat(language.locale, { useGrouping: false });

/** @param {string} player @param {string} [variant] the game to show first */
export const playerPath = (player, variant) => `/players/${player}${variant ? `/${variant}` : ""}`;

/** @param {number} rating */
export const formatRating = (rating) => plain.format(rating);

/** "1620", or "1620?" while it is provisional. @param {Pick<Rating, "rating" | "provisional">} rating */
export const ratingText = ({ rating, provisional }) =>
  provisional ? t("rating.provisional", { rating: formatRating(rating) }) : formatRating(rating);

/** "+12". @param {RatingChange} change */
export function changeText({ rating, before }) {
  const points = formatNumber(Math.abs(rating - before));
  return t(rating > before ? "rating.up" : rating < before ? "rating.down" : "rating.level", { points });
}

/** @param {RatingChange} change */
export const changeMark = (change) =>
  h(
    "b",
    { class: "rating-change", "data-way": Math.sign(change.rating - change.before) },
    changeText(change),
  );

/** What one rated race did to its racers' ratings. */
export class RatingChanges {
  /** Null until the server has answered. @type {RaceRatings["changes"] | null} */
  byPlayer = null;
  hasFailed = false;
  #race;
  #signal;
  #redraw;

  /**
   * @param {{ race: string, variant: string, expected?: string[] }} race asks again until the `expected` have moved
   * @param {AbortSignal} signal @param {() => void} redraw
   */
  constructor(race, signal, redraw) {
    this.#race = race;
    this.#signal = signal;
    this.#redraw = redraw;
    this.#fetch(0);
  }

  get race() {
    return this.#race.race;
  }

  /** For under a name in the standings. @param {{ player: string, name: string }} racer */
  line({ player, name }) {
    const change = this.byPlayer?.[player];
    if (!change) return null;
    const link = {
      href: playerPath(player, this.#race.variant),
      title: t("rating.pageOf", { name: isolate(name) }),
    };
    return h("small", { class: "rating-line" }, h("a", link, ratingText(change)), " ", changeMark(change));
  }

  /** @param {number} tries */
  async #fetch(tries) {
    const { race, expected = [] } = this.#race;
    const answer = await getJson(`${recordUrl(race)}/ratings`, this.#signal).catch(() => null);
    if (this.#signal.aborted) return;
    this.byPlayer = /** @type {RaceRatings | null} */ (answer)?.changes ?? this.byPlayer;
    this.hasFailed = !this.byPlayer;
    this.#redraw();
    const isComplete = answer && expected.every((player) => this.byPlayer?.[player]);
    if (!isComplete && (tries < RETRY_MS.length || !answer))
      after(RETRY_MS[Math.min(tries, RETRY_MS.length - 1)], () => this.#fetch(tries + 1), this.#signal);
  }
}
