/** The table's dialogs: the whole waste, and the keys. */

import { openDialog } from "../legacy/dialog.js";
import { h } from "../legacy/dom.js";
import { cardElement } from "./card.js";
import { counted, spoken } from "./words.js";

/** @import { Variant } from "../games/game.js" */

/** @param {string[]} waste @param {AbortSignal} signal */
export function showWaste(waste, signal) {
  const cards = waste
    .toReversed()
    .map((card) => h("li", { "aria-label": spoken(card) }, cardElement(card, "compact")));
  const summary = `${counted(waste.length, "card")}, top card first. Only that one can be played.`;
  const content = [
    h(
      "p",
      { class: "muted" },
      waste.length > 0 ? summary : "The waste is empty. Cards that you draw go here.",
    ),
    waste.length > 0 && h("ol", { class: "table-waste", tabindex: 0, "aria-label": "Cards" }, cards),
  ];
  openDialog("The waste", content, { kind: "wide", signal });
}

/** @param {Variant} variant @param {Record<string, unknown>} commands by key @param {AbortSignal} signal */
export function showKeys(variant, commands, signal) {
  /** @type {([string[], string] | false)[]} */
  const rows = [
    [["←", "→"], "Go to the next pile"],
    [["1", "…", "0"], "Go to pile 1 to 10"],
    variant.piles > 10 && [["Shift", "1", "…", `${variant.piles - 10}`], `Go to pile 11 to ${variant.piles}`],
    [["W"], "Go to the waste"],
    [["↑", "↓"], "Choose more or less of a run"],
    [["Enter"], "Make the obvious move"],
    [["Space"], "Pick up, or put down. A pile's number also puts down."],
    [["Esc"], "Put back"],
    [["F"], "Send home"],
    [["D"], "Draw"],
    [["G"], "Send all home, once the win is certain"],
    !!commands.u && [["U"], "Undo"],
    !!commands.r && [["R"], "Restart"],
    !!commands.h && [["H"], "Hint"],
    [["A"], "Switch auto-play on or off"],
    [["V"], "View the whole waste"],
  ];
  const entries = rows
    .filter((row) => row !== false)
    .map(([keys, meaning]) => {
      const caps = keys.map((key) => (key === "…" ? key : h("kbd", null, key)));
      return h("div", null, h("dt", null, caps), h("dd", null, meaning));
    });
  const list = h("dl", { class: "table-keys" }, entries);
  openDialog("Keyboard shortcuts", [list], { kind: "wide", signal });
}
