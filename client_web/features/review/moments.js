/** The panel of turning points, which is also the chart in words. */

import { hasStock } from "../../games/cards.js";
import { formatPercent, t } from "../../i18n/index.js";
import { aloud } from "../../table/describe.js";
import { icon } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";
import { symbol } from "./dock.js";
import { costliestFirst, moveAt, otherMoveAt, percentages } from "./findings.js";

/** @import { Child } from "../../ui/render.js" */
/** @import { Findings, Moment } from "./findings.js" */
/** @import { Line } from "./lines.js" */
/** @import { Aside } from "./stepper.js" */

/** Shows a position of the game, or the line that leaves it there. @typedef {(at: number, aside?: Aside) => void} Visit */

const MOST_TIPS = 2;

/** Text with cards in it, which a screen reader hears spelled out. @param {string} text */
export function withCards(text) {
  const spoken = aloud(text);
  if (spoken === text) return text;
  return [h("span", { "aria-hidden": true }, text), h("span", { class: "visually-hidden" }, spoken)];
}

/**
 * An item of a list that leads to a position.
 * @param {{ mark?: Child, title: string, detail: string, current?: boolean, onclick: () => void }} item @param {Child} [more]
 */
export const stop = ({ mark, title, detail, current, onclick }, more) =>
  h(
    "li",
    null,
    h(
      "button",
      { type: "button", class: "review-stop", "aria-current": current ? "step" : null, onclick },
      mark,
      h("span", null, h("b", null, withCards(title)), " ", h("span", { class: "detail" }, withCards(detail))),
    ),
    more,
  );

/** @param {Line} game @param {Aside} better @param {Visit} visit */
function betterLine(game, better, visit) {
  const { line, from, note } = better;
  const label = t("review.moment.better", { move: otherMoveAt(line, from, moveAt(game, from)) });
  return h(
    "div",
    { class: "review-advice" },
    h(
      "button",
      { type: "button", class: "button small", onclick: () => visit(from, better) },
      icon("bulb"),
      h("span", null, withCards(label)),
    ),
    note && h("p", { class: "detail" }, note),
  );
}

/** @param {Line} game @param {Moment} moment @param {boolean} current @param {Visit} visit */
function momentStop(game, moment, current, visit) {
  const { kind, title, moves, better } = moment;
  const detail = t(`review.moment.${kind}`, percentages(moment));
  return stop(
    { mark: symbol(kind), title, detail, current, onclick: () => visit(moves) },
    better && betterLine(game, better, visit),
  );
}

/** @param {Findings["points"]} points */
function course(points) {
  const chances = points.map(([, chance]) => chance);
  const [first, highest, last] = [chances[0], Math.max(...chances), chances[chances.length - 1]].map(
    formatPercent,
  );
  const peaked = highest !== first && highest !== last;
  return t(peaked ? "review.course.peaked" : "review.course", { first, highest, last });
}

/** The habits that would have helped, those of the costliest mistakes first. @param {Moment[]} moments */
function tips(moments) {
  const kinds = [...new Set(costliestFirst(moments).flatMap(({ tip }) => tip ?? []))].slice(0, MOST_TIPS);
  return (
    kinds.length > 0 &&
    h(
      "div",
      { class: "note review-tips" },
      h("h3", null, t("review.tips")),
      kinds.map((kind) => h("p", null, t(`review.tip.${kind}`))),
    )
  );
}

/** @param {Line} game @param {Findings} findings @param {number} at the place in the game @param {Visit} visit */
export function momentsPanel(game, { moments, points, momentAt }, at, visit) {
  if (!points.length || !game.moves.length) return null;
  return h(
    "section",
    { class: "panel stack review-moments" },
    h("h2", null, t("review.moments")),
    h("p", { class: "small" }, course(points)),
    moments.length > 0 &&
      h(
        "ol",
        { class: "review-stops" },
        moments.map((moment) => momentStop(game, moment, moment === momentAt(at), visit)),
      ),
    tips(moments),
    h("p", { class: "detail" }, t(hasStock(game.variant) ? "review.caveat" : "review.caveat.open")),
  );
}
