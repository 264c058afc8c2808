/** What the panels about devices and passkeys share. */

import { formatDate, t } from "../../i18n/index.js";
import { toast } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";

/** @import { Credential } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */

/** `refresh` reads the player's account again. @typedef {import("../../ui/page.js").PageContext & { refresh: () => void }} AccountContext */

/** @param {number} at */
export const dayOf = (at) => formatDate(at, { dateStyle: "medium" });

/** "Firefox on Android". @param {Credential} credential */
export const deviceName = ({ browser, system }) =>
  browser && system ? t("devices.named", { browser, system }) : (browser ?? system ?? t("devices.unnamed"));

/** @param {string} key @param {Child} title @param {Child} detail @param {Child} control */
export const accountLine = (key, title, detail, control) =>
  h("li", { key }, h("div", null, title, h("small", { class: "detail" }, detail)), control);

let isChanging = false;

/** One change at a time, and none without a link. Says why, if it fails. @param {AccountContext} ctx @param {() => Promise<unknown>} work */
export async function changeAccount({ connection, refresh, signal }, work) {
  if (connection.state !== "open") return toast(t("connection.notNow"));
  if (isChanging) return;
  isChanging = true;
  await work().catch(({ message }) => signal.aborted || toast(message));
  isChanging = false;
  if (!signal.aborted) refresh();
}
