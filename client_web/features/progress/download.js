/** Saves a table of the player's progress as a CSV file. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { toast } from "../../ui/dialog.js";
import { download } from "../../ui/download.js";

/** @import { AskCsv } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

export const TABLES = /** @type {const} */ (["races", "rating", "grades", "rivals"]);

/** @param {Pick<PageContext, "connection" | "signal">} ctx @param {string} variant @param {AskCsv["table"]} table */
export async function readCsv({ connection, signal }, variant, table) {
  const pieces = [];
  /** @type {number | null} */
  let offset = 0;
  while (offset !== null) {
    /** @type {import("../../net/protocol.js").Csv} */
    const { text, next } = await connection.request({ type: "csv", variant, table, offset }, { signal });
    pieces.push(text);
    offset = next;
  }
  return pieces.join("");
}

/** @param {Pick<PageContext, "connection" | "signal">} ctx @param {string} variant @param {AskCsv["table"]} table */
export const csvButton = (ctx, variant, table) =>
  button(
    t(`progress.csv.${table}`),
    () =>
      readCsv(ctx, variant, table).then(
        (text) => download(`impatience-${variant}-${table}.csv`, "text/csv;charset=utf-8", text),
        ({ message }) => ctx.signal.aborted || toast(message),
      ),
    { kind: "small", icon: "download" },
  );
