/** The box for a seed. What is typed there applies by itself. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { textForm } from "../../ui/fields.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @typedef {ReturnType<typeof createSeedField>} SeedField */

const LONGEST_SEED = 200;
const TYPING_PAUSE_MS = 700;

/**
 * One spelling for texts that look the same, so that two keyboards give one deal. The server takes a seed exactly.
 * @param {string} text
 */
const tidySeed = (text) =>
  text
    .replace(/[\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, "")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s/g, " ")
    .normalize("NFC")
    .trim() || null;

/** @param {import("../../race/settings.js").SettingsDraft} draft @param {AbortSignal} signal */
export function createSeedField({ of, change }, signal) {
  /** The text in the box, while the host is editing it. @type {string | null} */
  let typed = null;
  let unsent = false;
  let timer = 0;

  function send() {
    clearTimeout(timer);
    if (!unsent || signal.aborted) return;
    unsent = false;
    change({ seed: tidySeed(typed ?? "") });
  }

  /** @param {{ target: HTMLInputElement }} event */
  function oninput({ target }) {
    typed = target.value;
    unsent = true;
    clearTimeout(timer);
    timer = setTimeout(send, TYPING_PAUSE_MS);
  }

  function apply() {
    send();
    typed = null;
  }

  function clear() {
    apply();
    change({ seed: null });
  }

  /** @param {Room} room @param {boolean} [hasNumberedDeals] */
  function view(room, hasNumberedDeals) {
    const input = h("input", {
      class: "input",
      value: typed ?? of(room).seed ?? "",
      maxlength: LONGEST_SEED,
      dir: "auto",
      "aria-label": t("settings.seed"),
      placeholder: t("settings.seed.placeholder"),
      autocomplete: "off",
      autocapitalize: "off",
      oninput,
      onblur: apply,
    });
    return textForm(
      "field",
      apply,
      t("settings.seed"),
      h("div", { class: "joined" }, input, h("button", { class: "button" }, t("settings.seed.use"))),
      h("small", { class: "detail" }, t("settings.seed.detail")),
      hasNumberedDeals && h("small", { class: "detail" }, t("settings.seed.numbered")),
      room.deal === "known" && button(t("settings.seed.clear"), clear, { kind: "small" }),
    );
  }

  /** Call `apply` before starting the race: on a phone, a tap on a button does not take the focus from the box. */
  return { view, apply };
}
