/** Taking the player's data away, and deleting it. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { ask } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { changeAccount } from "./credentials.js";

/** @import { AccountContext } from "./credentials.js" */

const DOWNLOAD_STARTS_MS = 60_000;

/** @param {AccountContext} ctx */
async function exportData({ connection, signal }) {
  const { type: _, reply_to: __, ...data } = await connection.request({ type: "export" }, { signal });
  const href = URL.createObjectURL(new Blob([JSON.stringify(data, null, 2)], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `impatience-${data.player}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_STARTS_MS);
}

/** @param {AccountContext} ctx */
async function deleteData({ connection, signal }) {
  const question = {
    title: t("account.delete.title"),
    text: t("account.delete.text"),
    yes: t("account.delete.yes"),
    no: t("account.delete.no"),
  };
  if (await ask({ ...question, signal })) await connection.request({ type: "forget" });
}

/** @param {AccountContext} ctx */
export const dataPanel = (ctx) =>
  h(
    "section",
    { key: "data", class: "panel stack" },
    h("h2", null, t("account.title")),
    h("p", { class: "small muted" }, t("account.text", { id: ctx.connection.player })),
    h(
      "div",
      { class: "row even" },
      button(t("account.export"), () => changeAccount(ctx, () => exportData(ctx)), { icon: "download" }),
      button(t("account.delete"), () => changeAccount(ctx, () => deleteData(ctx)), { kind: "danger" }),
    ),
  );
