/** The table's dialogs: the whole waste, and a list of keyboard shortcuts. Their page imports dialogs.css. */

import { t } from "../i18n/index.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/render.js";
import { playingCard } from "./card.js";
import { cardName } from "./describe.js";

/** False for one that does not apply. @typedef {[keys: string[], meaning: string] | false} Shortcut */

/** @param {string[]} waste @param {boolean | undefined} alternates @param {AbortSignal} signal */
export function openWaste(waste, alternates, signal) {
  const count = waste.length;
  const cards = waste
    .toReversed()
    .map((card) => h("li", { "aria-label": cardName(card) }, playingCard(card, "compact", alternates)));
  const content = [
    h("p", { class: "muted" }, count > 0 ? t("waste.summary", { count }) : t("waste.empty")),
    count > 0 && h("ol", { class: "table-waste", tabindex: 0, "aria-label": t("waste.cards") }, cards),
  ];
  openDialog(t("waste.title"), content, { kind: "wide", signal });
}

/** @param {Shortcut[]} shortcuts @param {AbortSignal} signal */
export function openShortcuts(shortcuts, signal) {
  const keyCap = (/** @type {string} */ key) => (key === "…" ? key : h("kbd", null, key));
  const rows = shortcuts
    .filter((shortcut) => shortcut !== false)
    .map(([keys, meaning]) => h("div", null, h("dt", null, keys.map(keyCap)), h("dd", null, meaning)));
  openDialog(t("keys.title"), h("dl", { class: "shortcuts" }, rows), { kind: "wide", signal });
}
