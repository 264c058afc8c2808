/** A button that opens a room of the player's own and goes there. */

import { t } from "../i18n/index.js";
import { button } from "../ui/buttons.js";
import { problemLine } from "../ui/fields.js";

/** @import { Entry } from "../net/rooms.js" */

export class StartButton {
  /** The request that is under way. @type {AbortController | null} */
  #pending = null;
  #problem = "";
  #ctx;
  #redraw;

  /** @param {import("../ui/page.js").PageContext} ctx @param {() => void} redraw should render `view` again */
  constructor(ctx, redraw) {
    this.#ctx = ctx;
    this.#redraw = redraw;
    ctx.signal.addEventListener("abort", () => this.reset());
  }

  /** @param {string} label @param {Entry} entry @param {import("../ui/buttons.js").IconName} [icon] */
  view(label, entry, icon = "play") {
    const disabled = this.#pending !== null;
    return [
      button(disabled ? t("room.dealing") : label, () => this.#enter(entry), {
        kind: "primary large",
        icon,
        disabled,
      }),
      problemLine(this.#problem),
    ];
  }

  /** Calls off a wait for a deal. A daily's clock would otherwise start with nobody at the table. */
  reset() {
    this.#pending?.abort();
    this.#pending = null;
    this.#problem = "";
  }

  /** @param {Entry} entry */
  async #enter(entry) {
    this.reset();
    this.#pending = new AbortController();
    const { signal } = this.#pending;
    this.#redraw();
    try {
      const { code } = await this.#ctx.rooms.enter(entry, signal);
      this.#ctx.navigate(`/r/${code}`);
    } catch (refusal) {
      if (signal.aborted) return;
      this.#pending = null;
      this.#problem = /** @type {Error} */ (refusal).message;
      this.#redraw();
    }
  }
}
