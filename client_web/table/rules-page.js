/** The illustrated rules of a game, written from its variant data. */

import { packSize } from "../games/cards.js";
import { t } from "../i18n/index.js";
import { useStyles } from "../ui/loading.js";
import { h } from "../ui/render.js";
import { playingCard } from "./card.js";

useStyles(import.meta.resolve("./rules-page.css"));

/** @import { Variant } from "../games/game.js" */

/** @param {...(string | null)} cards bottom first, and null for one that is face down */
const pile = (...cards) =>
  h(
    "div",
    { class: ["rules-pile", cards.length === 0 && "rules-empty"] },
    cards.map((card) => playingCard(card, "compact")),
  );

const ARROW = h("span", { class: "rules-arrow" }, "→");

/**
 * @param {"home" | "build" | "runs" | "singles" | "gaps" | "stock"} topic
 * @param {string} text @param {import("../ui/render.js").Child} picture
 */
const rule = (topic, text, picture) =>
  h(
    "section",
    { class: "rules-rule" },
    h("div", { class: "rules-picture", role: "img", "aria-label": t(`rules.${topic}.picture`) }, picture),
    h("div", null, h("h3", null, t(`rules.${topic}.title`)), h("p", null, text)),
  );

/** @param {"losing" | "racing" | "playing"} topic */
const remark = (topic) => [h("h3", null, t(`rules.${topic}.title`)), h("p", null, t(`rules.${topic}.text`))];

/** @param {Variant} variant */
export function rulesContent(variant) {
  const { decks, piles, depth, moves_runs } = variant;
  const cards = packSize(variant);
  const lead = t("rules.lead", { count: decks, piles, depth, cards, stock: cards - piles * depth });
  return h(
    "div",
    { class: "rules" },
    h("p", { class: "rules-lead" }, lead),
    rule("home", t("rules.home.text", { count: decks }), [pile("3H"), ARROW, pile("2H")]),
    rule("build", t("rules.build.text"), [pile("5S"), ARROW, pile("JD", "6S")]),
    moves_runs
      ? rule("runs", t("rules.runs.text"), [pile("8C", "7C"), ARROW, pile("KD", "9C")])
      : rule("singles", t("rules.singles.text"), [pile("8C", "7C"), pile(), pile("KD", "9C")]),
    rule("gaps", t(moves_runs ? "rules.gaps.textWithRuns" : "rules.gaps.text"), [pile("QD"), ARROW, pile()]),
    rule("stock", t("rules.stock.text"), [pile(null), ARROW, pile("TC")]),
    h("section", { class: "rules-more" }, remark("losing"), remark("racing"), remark("playing")),
  );
}
