/** The rules of FreeCell and Klondike. Their texts have keys of their own, so that other games do not fetch them. */

import { drawSize } from "../../games/families.js";
import { t } from "../../i18n/index.js";
import { ARROW, goingHome, illustrated, intoGaps, pileOf } from "./parts.js";

/** @import { Account } from "./parts.js" */

const pile = (/** @type {(string | null)[]} */ ...cards) => pileOf(cards, true);

/**
 * @param {"alternate" | "cells" | "ferry" | "turning" | "kings" | "passes"} topic
 * @param {import("../../ui/render.js").Child} picture @param {string} [text]
 */
const rule = (topic, picture, text = t(`alternating.${topic}.text`)) =>
  illustrated(
    { title: t(`alternating.${topic}.title`), text, label: t(`alternating.${topic}.picture`) },
    picture,
  );

const building = () => rule("alternate", [pile("5H"), ARROW, pile("JD", "6S")]);

/** @returns {Account} */
export const freeCell = () => ({
  lead: t("alternating.freecell.lead"),
  rules: [
    goingHome(t("rules.home.text", { count: 1 })),
    building(),
    rule("cells", [pile("4C", "QH"), ARROW, pile()]),
    rule("ferry", [pile("8C", "7D"), pile(), pile("KD", "9H")]),
    intoGaps(t("rules.gaps.text"), true),
  ],
  losing: t("alternating.freecell.losing"),
  playing: t("alternating.freecell.playing"),
});

/** @param {import("../../games/game.js").Variant} variant @returns {Account} */
export const klondike = (variant) => ({
  lead: t("alternating.klondike.lead"),
  rules: [
    goingHome(t("alternating.klondike.home")),
    building(),
    rule("turning", [pile(null, "8C", "7D"), ARROW, pile("9H")]),
    rule("kings", [pile("KS"), ARROW, pile()]),
    drawSize(variant) > 1
      ? rule("passes", [pile(null), ARROW, pile("4D", "JS", "TC")], t("alternating.passes.textByThrees"))
      : rule("passes", [pile(null), ARROW, pile("TC")]),
  ],
  losing: t("alternating.klondike.losing"),
});
