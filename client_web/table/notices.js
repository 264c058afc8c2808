/** What the table says: a passing line, and a standing notice for a certain win, a lost game or a dead end. */

import { rulesOf } from "../games/families.js";
import { formatList, t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { button, iconButton } from "../ui/buttons.js";
import { element, h, render } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { aloud } from "./describe.js";

/** @import { Variant } from "../games/game.js" */
/** @import { Outlook } from "../games/outlook.js" */
/** @typedef {{ label: string, action: () => void }} Choice */

const LINE_MS = 3500;

/** @param {Variant} variant @param {Outlook} outlook */
function wordsFor(variant, outlook) {
  const key =
    outlook !== "certainWin" && rulesOf(variant).alternates
      ? /** @type {const} */ (`outlook.${outlook}.plainText`)
      : /** @type {const} */ (`outlook.${outlook}.text`);
  return { title: t(`outlook.${outlook}.title`), text: t(key) };
}

/** @param {Variant} variant @param {Outlook} outlook @param {Choice[]} choices @param {() => void} dismiss */
function outlookNotice(variant, outlook, choices, dismiss) {
  const { title, text } = wordsFor(variant, outlook);
  const buttons = choices.map(({ label, action }, index) =>
    button(label, action, { key: label, kind: index ? "small" : "small primary" }),
  );
  return h(
    "div",
    { class: "table-notice paper", role: "group", "aria-label": title },
    h("p", null, h("strong", null, title), h("span", { class: "muted" }, text)),
    h(
      "div",
      { class: "row" },
      buttons,
      outlook !== "certainWin" && iconButton("close", t("outlook.dismiss"), dismiss),
    ),
  );
}

export class Notices {
  element = element("div", { class: "table-notices" });
  #line = "";
  #timer = 0;
  /** @type {Outlook | null} */
  #outlook = null;
  /** @type {Choice[]} */
  #choices = [];
  #dismissed = false;
  #variant;

  /** @param {Variant} variant */
  constructor(variant) {
    this.#variant = variant;
  }

  /** Shows a line for a few seconds. @param {string} text */
  say(text) {
    this.#setLine(text);
    this.#timer = setTimeout(() => this.clearLine(), LINE_MS);
    announce(aloud(text), { urgent: true });
  }

  clearLine() {
    this.#setLine("");
  }

  /** @param {Outlook | null} outlook @param {Choice[]} choices the first is the one recommended */
  showOutlook(outlook, choices) {
    const changed = outlook !== this.#outlook;
    this.#outlook = outlook;
    this.#choices = choices;
    if (changed) this.#dismissed = false;
    this.#draw();
    if (!changed || !outlook) return;
    if (outlook === "certainWin") return announce(t("outlook.spokenWin", wordsFor(this.#variant, outlook)));
    sound("lose");
    announce(
      t("outlook.spoken", {
        ...wordsFor(this.#variant, outlook),
        choices: formatList(choices.map(({ label }) => label)),
      }),
    );
  }

  /** @param {string} text */
  #setLine(text) {
    clearTimeout(this.#timer);
    this.#line = text;
    this.#draw();
  }

  #draw() {
    const dismiss = () => {
      this.#dismissed = true;
      this.#draw();
    };
    render(
      this.element,
      this.#line && h("p", { class: "table-line paper", "aria-hidden": true }, this.#line),
      this.#outlook &&
        !this.#dismissed &&
        outlookNotice(this.#variant, this.#outlook, this.#choices, dismiss),
    );
  }
}
