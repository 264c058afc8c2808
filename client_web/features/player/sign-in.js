/** Becoming, on this device, a player who exists already. */

import { isolate, t } from "../../i18n/index.js";
import { identity } from "../../net/identity.js";
import { button } from "../../ui/buttons.js";
import { openDialog, toast } from "../../ui/dialog.js";
import { problemLine, textForm } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { passkeysWork, showPasskey } from "./passkeys.js";

/** @import { Connection } from "../../net/connection.js" */
/** @typedef {Omit<import("../../net/protocol.js").SignIn, "type">} Proof */

/**
 * Throws a Refusal, and then nothing on this device has changed.
 * @param {Connection} connection @param {Proof} proof @returns {Promise<boolean>} false if it was that player already
 */
export async function signIn(connection, proof) {
  const { token, name } = await connection.request({ type: "sign_in", ...proof });
  if (!token) return false;
  connection.become(token);
  // They have agreed to play under this name, so no lobby need ask for one.
  identity.name = name;
  return true;
}

/** @param {import("../../ui/page.js").PageContext} ctx @param {boolean} isAtRisk whether the player here would be lost */
export function openSignIn({ connection, signal }, isAtRisk) {
  let problem = "";
  let busy = false;

  /** @param {() => Promise<Proof>} prove */
  async function attempt(prove) {
    if (busy) return;
    busy = true;
    try {
      const switched = await signIn(connection, await prove());
      dialog.close();
      if (!switched) dialog.closed.addEventListener("abort", () => toast(t("signIn.already")));
    } catch (error) {
      problem = /** @type {Error} */ (error).message;
      dialog.redraw();
    }
    busy = false;
  }

  const input = h("input", {
    class: "input recovery-input",
    dir: "ltr",
    required: true,
    maxlength: 100,
    autofocus: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  const byPasskey = () => attempt(async () => ({ passkey: await showPasskey(connection, dialog.closed) }));
  const content = () => [
    h("p", null, t("signIn.text", { name: isolate(connection.name) })),
    isAtRisk && h("p", { class: "note" }, t("signIn.lostForGood", { name: isolate(connection.name) })),
    textForm(
      "stack",
      (recovery) => attempt(async () => ({ recovery })),
      h("label", { class: "field" }, t("recovery.title"), input),
      problemLine(problem),
      h(
        "div",
        { class: "row even" },
        h("button", { class: "button primary" }, t("signIn.byCode")),
        passkeysWork() && button(t("signIn.byPasskey"), byPasskey),
      ),
    ),
    h("p", { class: "small muted" }, t("signIn.otherWays")),
  ];
  /** @type {import("../../ui/dialog.js").Dialog} */
  const dialog = openDialog(t("signIn.title"), content, { signal });
}
