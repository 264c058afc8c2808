/** The rules of the Forty Thieves games, written from a variant's data. */

import { packSize } from "../../games/cards.js";
import { t } from "../../i18n/index.js";
import { ARROW, goingHome, intoGaps, pileOf, rule } from "./parts.js";

const pile = (/** @type {(string | null)[]} */ ...cards) => pileOf(cards);

/** @param {import("../../games/game.js").Variant} variant @returns {import("./parts.js").Account} */
export function fortyThieves(variant) {
  const { decks, piles, depth, moves_runs } = variant;
  const cards = packSize(variant);
  return {
    lead: t("rules.lead", { count: decks, piles, depth, cards, stock: cards - piles * depth }),
    rules: [
      goingHome(t("rules.home.text", { count: decks })),
      rule("build", t("rules.build.text"), [pile("5S"), ARROW, pile("JD", "6S")]),
      moves_runs
        ? rule("runs", t("rules.runs.text"), [pile("8C", "7C"), ARROW, pile("KD", "9C")])
        : rule("singles", t("rules.singles.text"), [pile("8C", "7C"), pile(), pile("KD", "9C")]),
      intoGaps(t(moves_runs ? "rules.gaps.textWithRuns" : "rules.gaps.text")),
      rule("stock", t("rules.stock.text"), [pile(null), ARROW, pile("TC")]),
    ],
  };
}
