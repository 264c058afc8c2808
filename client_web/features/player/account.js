/** Taking the player's data away, and deleting it. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { ask } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";
import { h } from "../../ui/render.js";
import { readCsv, TABLES } from "../progress/download.js";
import { changeAccount } from "./credentials.js";

/** @import { AccountContext } from "./credentials.js" */

/** @param {AccountContext} ctx */
async function exportData(ctx) {
  const { connection, signal } = ctx;
  const { type: _, reply_to: __, ...data } = await connection.request({ type: "export" }, { signal });
  /** @type {Record<string, string>} */
  const tables = {};
  for (const { id } of connection.variants)
    for (const table of TABLES) tables[`${id}-${table}.csv`] = await readCsv(ctx, id, table);
  download(
    `impatience-${data.player}.json`,
    "application/json",
    JSON.stringify({ ...data, tables }, null, 2),
  );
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
