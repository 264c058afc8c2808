/** Something that a page asks the server for, and asks for again when what it shows changes. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { Refusal } from "../../net/refusal.js" */

/** @template Value */
export class Loaded {
  /** @type {Value | null} */
  value = null;
  /** @type {Refusal | null} */
  refusal = null;
  #asking = new AbortController();
  #read;
  #redraw;

  /**
   * @param {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx
   * @param {(signal: AbortSignal) => Promise<Value>} read @param {() => void} redraw
   */
  constructor({ connection, signal }, read, redraw) {
    this.#read = read;
    this.#redraw = redraw;
    signal.addEventListener("abort", () => this.#asking.abort());
    connection.on("welcome", () => this.refresh(), signal);
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), { signal });
    this.refresh();
  }

  /** For when `read` now means something else, so that the old value must not show. */
  replace() {
    this.value = this.refusal = null;
    this.refresh();
    this.#redraw();
  }

  async refresh() {
    this.#asking.abort();
    this.#asking = new AbortController();
    const { signal } = this.#asking;
    const [answer] = await Promise.allSettled([this.#read(signal)]);
    if (signal.aborted) return;
    if (answer.status === "fulfilled") [this.value, this.refusal] = [answer.value, null];
    else this.refusal = answer.reason;
    this.#redraw();
  }

  /** The value as `show` describes it, or why there is none. @param {(value: Value) => import("../../ui/render.js").Child} show */
  view(show) {
    if (this.value) return show(this.value);
    const retry = button(t("common.tryAgain"), () => this.replace(), { kind: "small" });
    return h(
      "div",
      { class: "stack nothing-yet" },
      this.refusal
        ? [h("p", { role: "alert" }, this.refusal.message), retry]
        : h("span", { class: "spinner" }),
    );
  }
}
