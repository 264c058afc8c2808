/** The illustrated rules of a game, for a page or a dialog. A page that shows them imports rules.css. */

import { gameName, t } from "../../i18n/index.js";
import { openDialog, toast } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { fortyThieves } from "./forty-thieves.js";

/** @import { Variant } from "../../games/game.js" */
/** @import { Account } from "./parts.js" */

/** @type {Record<NonNullable<Variant["family"]>, (variant: Variant) => Account | Promise<Account>>} */
const ACCOUNTS = {
  "forty-thieves": fortyThieves,
  freecell: async () => (await import("./alternating.js")).freeCell(),
  klondike: async (variant) => (await import("./alternating.js")).klondike(variant),
};

/** @param {"losing" | "racing" | "playing"} topic @param {string} [text] */
const remark = (topic, text = t(`rules.${topic}.text`)) => [
  h("h3", null, t(`rules.${topic}.title`)),
  h("p", null, text),
];

/** Rejects if they have yet to be fetched, and cannot be. @param {Variant} variant */
export async function rulesSheet(variant) {
  const { lead, rules, losing, playing } = await ACCOUNTS[variant.family ?? "forty-thieves"](variant);
  const remarks = [remark("losing", losing), remark("racing"), remark("playing", playing)];
  return h(
    "div",
    { class: "rules" },
    h("p", { class: "rules-lead" }, lead),
    rules,
    h("section", { class: "rules-more" }, remarks),
  );
}

/** @param {Variant} variant @param {AbortSignal} signal */
export const openRules = (variant, signal) =>
  rulesSheet(variant).then(
    (sheet) => signal.aborted || openDialog(gameName(variant), sheet, { kind: "wide", signal }),
    () => toast(t("notLoaded.text")),
  );
