/** What the table says: a passing line, and a standing notice for a certain win, a lost game or a dead end. */

import { h } from "../legacy/dom.js";
import { button, iconButton } from "../legacy/icons.js";
import { announce } from "../ui/announce.js";
import { sound } from "../ui/sound.js";
import { aloud } from "./words.js";

const LINE_MS = 3500;

const NOTICES = {
  certain: ["The win is certain", "Every card can go home from here."],
  lost: ["No moves left", "The stock is empty and no card can move."],
  deadEnd: ["Dead end", "Cards can still move, but none can reach home or leave the waste."],
};

/** @typedef {keyof typeof NOTICES} Notice */
/** @typedef {[label: string, action: () => void]} Offer */

export class Notices {
  #line = h("p", { class: "table-line paper", "aria-hidden": true, hidden: true });
  #notice = h("div", { class: "table-notice paper", role: "group", hidden: true });
  element = h("div", { class: "table-notices" }, this.#line, this.#notice);
  /** @type {Notice | null} */
  #kind = null;
  #offered = "";
  #timer = 0;

  /** @param {string} text */
  say(text) {
    this.hush();
    this.#line.textContent = text;
    this.#line.hidden = false;
    this.#timer = setTimeout(() => this.hush(), LINE_MS);
    announce(aloud(text), { urgent: true });
  }

  hush() {
    clearTimeout(this.#timer);
    this.#line.hidden = true;
  }

  /** @param {Notice | null} kind @param {Offer[]} [offers] the first is urged */
  post(kind, offers = []) {
    const offered = offers.map(([label]) => label).join(", ");
    const fresh = kind !== this.#kind;
    if (!fresh && offered === this.#offered) return;
    this.#kind = kind;
    this.#offered = offered;
    if (fresh) this.#notice.hidden = kind === null;
    if (!kind) return;

    const [title, text] = NOTICES[kind];
    const buttons = offers.map(([label, act], i) =>
      button(label, act, { kind: i ? "small" : "small primary" }),
    );
    const dismiss = iconButton("close", "Dismiss", () => this.#notice.toggleAttribute("hidden", true));
    this.#notice.setAttribute("aria-label", title);
    this.#notice.replaceChildren(
      h("p", null, h("strong", null, title), h("span", { class: "muted" }, text)),
      h("div", { class: "row" }, buttons, kind !== "certain" && dismiss),
    );
    if (!fresh) return;
    if (kind !== "certain") sound("lose");
    announce(`${title}. ${text} ${kind === "certain" ? "Press G to send them." : `You can: ${offered}.`}`);
  }
}
