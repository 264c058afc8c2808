/** A player's rating in one game, and a chart of how it got there. */

import { facts, formatDate, t } from "../../i18n/index.js";
import { getJson } from "../../net/http.js";
import { changeMark, changeText, formatRating, ratingText } from "../../race/ratings.js";
import { lineChart } from "../../ui/line-chart.js";
import { h } from "../../ui/render.js";
import { placeOutOf } from "../daily/result.js";
import { Loaded } from "./loaded.js";

/** @import { RatingChange, RatingHistory } from "../../net/protocol.js" */

const TICK_STEPS = [10, 25, 50, 100, 200, 500, 1000];
const MOST_BANDS = 4;

/** From one round number to another, around all these ratings. @param {number[]} ratings */
function ratingAxis(ratings) {
  const [low, high] = [Math.min(...ratings), Math.max(...ratings)];
  const step = TICK_STEPS.find((step) => high - low < step * MOST_BANDS) ?? high - low;
  const [min, max] = [Math.floor(low / step) * step, (Math.floor(high / step) + 1) * step];
  const values = Array.from({ length: (max - min) / step + 1 }, (_, index) => min + index * step);
  return { min, max, ticks: values.map((value) => ({ value, label: formatRating(value) })) };
}

/** Races are evenly spaced, so that an evening's are not one stroke. A few have their date. @param {RatingChange[]} changes */
function raceAxis(changes) {
  const spansYears = new Set(changes.map(({ at }) => new Date(at).getFullYear())).size > 1;
  /** @type {Intl.DateTimeFormatOptions} */
  const format = spansYears ? { month: "short", year: "numeric" } : { day: "numeric", month: "short" };
  const ticks = [0.15, 0.5, 0.85]
    .map((share) => share * changes.length)
    .map((value) => ({ value, label: formatDate(changes[Math.floor(value)].at, format) }))
    .filter(({ label }, index, all) => label !== all[index - 1]?.label);
  return { min: 0, max: changes.length, ticks };
}

/** @param {RatingChange} change */
const describe = ({ races, at, place, racers }) =>
  facts(
    t("race.number", { round: races }),
    formatDate(at, { dateStyle: "medium" }),
    placeOutOf(place, racers),
  );

export class RatingChart {
  /** The race that the reader points at, counted from 1 among those drawn. Null is the latest. @type {number | null} */
  #pointed = null;
  #history;
  #redraw;

  /**
   * @param {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx
   * @param {() => { player: string, variant: string }} whose @param {() => void} redraw
   */
  constructor(ctx, whose, redraw) {
    this.#redraw = redraw;
    const path = () => `/api/players/${whose().player}/ratings/${whose().variant}`;
    this.#history = new Loaded(
      ctx,
      (signal) => /** @type {Promise<RatingHistory>} */ (getJson(path(), signal)),
      redraw,
    );
  }

  /** Call this once `whose` gives another game. */
  replace() {
    this.#pointed = null;
    this.#history.replace();
  }

  /** @param {import("../../ui/render.js").Child} ifUnrated */
  view(ifUnrated) {
    return this.#history.view(({ changes }) => (changes.length > 0 ? this.#chart(changes) : ifUnrated));
  }

  /** @param {RatingChange[]} changes */
  #chart(changes) {
    const x = this.#pointed ?? changes.length;
    const change = changes[x - 1];
    const ratings = [changes[0].before, ...changes.map(({ rating }) => rating)];
    const figure = change ? ratingText(change) : formatRating(ratings[0]);
    const about = change ? describe(change) : t("rating.start");
    const onMove = (/** @type {number} */ pointed) => {
      this.#pointed = pointed;
      this.#redraw();
    };
    return h(
      "div",
      { class: "stack rating-chart" },
      h(
        "div",
        null,
        h("p", { class: "rating-figure" }, figure, " ", change && changeMark(change)),
        h("p", { class: "detail" }, about),
      ),
      lineChart({
        label: t("rating.overTime"),
        points: ratings.map((rating, index) => [index, rating]),
        x: raceAxis(changes),
        y: ratingAxis(ratings),
        cursor: { x, text: facts(figure, change && changeText(change), about), onMove },
      }),
      changes.at(-1)?.provisional && h("p", { class: "detail" }, t("rating.provisional.text")),
    );
  }
}
