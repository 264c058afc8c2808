/** What the illustrated rules of every game are made of. */

import { t } from "../../i18n/index.js";
import { h } from "../../ui/render.js";
import { playingCard } from "../card.js";

/** @import { Child } from "../../ui/render.js" */

/** What a family has to say for itself. It can reword two of the remarks that follow its rules.
 * @typedef {{ lead: string, rules: Child, losing?: string, playing?: string }} Account
 */

/** @param {(string | null)[]} cards bottom first, and null for one that is face down @param {boolean} [alternates] */
export const pileOf = (cards, alternates) =>
  h(
    "div",
    { class: ["rules-pile", cards.length === 0 && "rules-empty"] },
    cards.map((card) => playingCard(card, "compact", alternates)),
  );

export const ARROW = h("span", { class: "rules-arrow" }, "→");

/** @param {{ title: string, text: string, label: string }} words `label` tells the picture @param {Child} picture */
export const illustrated = ({ title, text, label }, picture) =>
  h(
    "section",
    { class: "rules-rule" },
    h("div", { class: "rules-picture", role: "img", "aria-label": label }, picture),
    h("div", null, h("h3", null, title), h("p", null, text)),
  );

/** @param {"home" | "build" | "runs" | "singles" | "gaps" | "stock"} topic @param {string} text @param {Child} picture */
export const rule = (topic, text, picture) =>
  illustrated({ title: t(`rules.${topic}.title`), text, label: t(`rules.${topic}.picture`) }, picture);

/** @param {string} text */
export const goingHome = (text) => rule("home", text, [pileOf(["3H"]), ARROW, pileOf(["2H"])]);

/** @param {string} text @param {boolean} [alternates] */
export const intoGaps = (text, alternates) =>
  rule("gaps", text, [pileOf(["QD"], alternates), ARROW, pileOf([])]);
