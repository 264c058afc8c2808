/** The top of a review: its verdict, or how the wait for one stands. */

import { formatMove } from "../../games/moves.js";
import { facts, gameName, t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { nameInText } from "../../ui/names.js";
import { h } from "../../ui/render.js";
import { moveAt, otherMoveAt } from "./findings.js";
import { withCards } from "./moments.js";
import { hindsight, lesson } from "./verdict.js";

/** @import { Variant } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Line } from "./lines.js" */
/** @import { Visit } from "./moments.js" */

/** @param {Line} game @param {Findings} findings */
function hindsightOf(game, { review, winning, start }) {
  const fork = review.winnable_until ?? 0;
  const played = moveAt(game, fork);
  return hindsight(review, { played, better: otherMoveAt(winning?.line, fork, played) }, start);
}

/** @param {Findings} findings @param {Visit} visit */
const hindsightFoot = ({ review, winning, needsHindsight }, visit) => [
  review.blunder &&
    needsHindsight &&
    !review.mistakes.some(({ proved }) => proved) &&
    h("p", { class: "detail" }, t("review.hindsight.caveat")),
  winning && button(winning.name, () => visit(winning.from, winning), { kind: "small", icon: "flag" }),
];

/** @param {Line} game @param {Findings} findings */
export const verdictOf = (game, findings) => lesson(findings) ?? hindsightOf(game, findings);

/** @param {Variant} variant @param {Line} game @param {string} title @param {...Child} content */
export function summaryPanel(variant, { record, run, moves }, title, ...content) {
  const isOfEarlierAttempt = moves.map(formatMove).join() !== run.moves.join();
  return h(
    "section",
    { class: "panel stack review-summary" },
    h(
      "p",
      { class: "eyebrow" },
      facts(nameInText(run), gameName(variant), record.practice && t("position.title")),
    ),
    h("h1", null, title),
    content,
    isOfEarlierAttempt && h("p", { class: "detail" }, t("review.bestAttempt")),
  );
}

/** @param {Variant} variant @param {Line} game @param {Findings} findings @param {Visit} visit */
export function verdictPanel(variant, game, findings, visit) {
  const { title, text } = verdictOf(game, findings);
  const foot = !lesson(findings) && hindsightFoot(findings, visit);
  return summaryPanel(variant, game, title, h("p", null, withCards(text)), foot);
}

/** Where the verdict goes by what the player knew, what the solver found with the stock in view. @param {Line} game @param {Findings} findings @param {Visit} visit */
export function hindsightPanel(game, findings, visit) {
  const verdict = lesson(findings);
  // Once the stock is empty, hindsight knows no more than the player did.
  if (!verdict || !findings.needsHindsight) return null;
  const { title, text } = hindsightOf(game, findings);
  const heading = title !== verdict.title && [h("b", null, title), h("br")];
  return h(
    "section",
    { class: "panel stack review-hindsight" },
    h("h2", null, t("review.hindsight")),
    h("p", { class: "small" }, heading, withCards(text)),
    hindsightFoot(findings, visit),
  );
}
