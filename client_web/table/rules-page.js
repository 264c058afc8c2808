/** The illustrated rules of a game, written from its variant data. */

import { packSize } from "../games/cards.js";
import { drawSize } from "../games/families.js";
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
 * @param {"home" | "build" | "runs" | "singles" | "gaps" | "stock" | "alternate" | "cells" | "ferry" | "turning" | "kings" | "passes"} topic
 * @param {string} text @param {import("../ui/render.js").Child} picture
 */
const rule = (topic, text, picture) =>
  h(
    "section",
    { class: "rules-rule" },
    h("div", { class: "rules-picture", role: "img", "aria-label": t(`rules.${topic}.picture`) }, picture),
    h("div", null, h("h3", null, t(`rules.${topic}.title`)), h("p", null, text)),
  );

/** @param {"losing" | "racing" | "playing"} topic @param {string} [text] */
const remark = (topic, text = t(`rules.${topic}.text`)) => [
  h("h3", null, t(`rules.${topic}.title`)),
  h("p", null, text),
];

/** @typedef {{ lead: string, rules: import("../ui/render.js").Child, losing?: string, playing?: string }} Account */

const goingHome = () => [pile("3H"), ARROW, pile("2H")];
const alternating = () => rule("alternate", t("rules.alternate.text"), [pile("5H"), ARROW, pile("JD", "6S")]);

/** @type {Record<NonNullable<Variant["family"]>, (variant: Variant) => Account>} */
const ACCOUNTS = {
  "forty-thieves"(variant) {
    const { decks, piles, depth, moves_runs } = variant;
    const cards = packSize(variant);
    return {
      lead: t("rules.lead", { count: decks, piles, depth, cards, stock: cards - piles * depth }),
      rules: [
        rule("home", t("rules.home.text", { count: decks }), goingHome()),
        rule("build", t("rules.build.text"), [pile("5S"), ARROW, pile("JD", "6S")]),
        moves_runs
          ? rule("runs", t("rules.runs.text"), [pile("8C", "7C"), ARROW, pile("KD", "9C")])
          : rule("singles", t("rules.singles.text"), [pile("8C", "7C"), pile(), pile("KD", "9C")]),
        rule("gaps", t(moves_runs ? "rules.gaps.textWithRuns" : "rules.gaps.text"), [
          pile("QD"),
          ARROW,
          pile(),
        ]),
        rule("stock", t("rules.stock.text"), [pile(null), ARROW, pile("TC")]),
      ],
    };
  },
  freecell: () => ({
    lead: t("rules.freecell.lead"),
    rules: [
      rule("home", t("rules.home.text", { count: 1 }), goingHome()),
      alternating(),
      rule("cells", t("rules.cells.text"), [pile("4C", "QH"), ARROW, pile()]),
      rule("ferry", t("rules.ferry.text"), [pile("8C", "7D"), pile(), pile("KD", "9H")]),
      rule("gaps", t("rules.gaps.text"), [pile("QD"), ARROW, pile()]),
    ],
    losing: t("rules.freecell.losing"),
    playing: t("rules.freecell.playing"),
  }),
  klondike: (variant) => ({
    lead: t("rules.klondike.lead"),
    rules: [
      rule("home", t("rules.klondike.home"), goingHome()),
      alternating(),
      rule("turning", t("rules.turning.text"), [pile(null, "8C", "7D"), ARROW, pile("9H")]),
      rule("kings", t("rules.kings.text"), [pile("KS"), ARROW, pile()]),
      drawSize(variant) > 1
        ? rule("passes", t("rules.passes.textByThrees"), [pile(null), ARROW, pile("4D", "JS", "TC")])
        : rule("passes", t("rules.passes.text"), [pile(null), ARROW, pile("TC")]),
    ],
    losing: t("rules.klondike.losing"),
  }),
};

/** @param {Variant} variant */
export function rulesContent(variant) {
  const { lead, rules, losing, playing } = ACCOUNTS[variant.family ?? "forty-thieves"](variant);
  return h(
    "div",
    { class: "rules" },
    h("p", { class: "rules-lead" }, lead),
    rules,
    h(
      "section",
      { class: "rules-more" },
      remark("losing", losing),
      remark("racing"),
      remark("playing", playing),
    ),
  );
}
