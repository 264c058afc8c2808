/** A button that opens a room of the player's own and goes there. */

import { rich, t } from "../i18n/index.js";
import { button, iconButton } from "../ui/buttons.js";
import { problemLine } from "../ui/fields.js";
import { createNamePrompt, openRename, playerName } from "../ui/names.js";
import { h } from "../ui/render.js";

/** @import { Entry } from "../net/rooms.js" */

export class StartButton {
  /** The request that is under way. @type {AbortController | null} */
  #pending = null;
  #problem = "";
  /** @type {HTMLElement | null} */
  #namePrompt = null;
  #ctx;
  #redraw;

  /** @param {import("../ui/page.js").PageContext} ctx @param {() => void} redraw should render `view` again */
  constructor(ctx, redraw) {
    this.#ctx = ctx;
    this.#redraw = redraw;
    ctx.signal.addEventListener("abort", () => this.reset());
    ctx.connection.on("renamed", redraw, ctx.signal);
  }

  /** @param {string} label @param {Entry} entry @param {import("../ui/buttons.js").IconName} [icon] */
  view(label, entry, icon = "play") {
    const disabled = this.#pending !== null;
    return [
      this.#who(entry),
      button(disabled ? t("room.dealing") : label, () => this.#enter(entry), {
        kind: "primary large",
        icon,
        disabled,
      }),
      problemLine(this.#problem),
    ];
  }

  /** Whose the result will be. Someone who has come by a friend's challenge is asked. @param {Entry} entry */
  #who(entry) {
    const { connection } = this.#ctx;
    if (entry.type === "create" && entry.ghost) this.#namePrompt ??= createNamePrompt(this.#ctx);
    if (this.#namePrompt || !connection.name) return this.#namePrompt;
    return h(
      "p",
      { class: "playing-as small" },
      h("span", null, rich("start.playingAs", { name: playerName(connection.name) })),
      iconButton("pencil", t("rename.open"), () => openRename(connection)),
    );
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
