/** A finished race's record, and the pages for when there is none to be had. */

import { t } from "../i18n/index.js";
import { currentPath } from "../lib/site.js";
import { getJson } from "../net/http.js";
import { button, linkButton } from "../ui/buttons.js";
import { showMessage, showWaiting } from "../ui/page.js";

/** @import { RaceRecord } from "../net/protocol.js" */
/** @import { Refusal } from "../net/refusal.js" */
/** @import { PageContext } from "../ui/page.js" */

/** The page that wants the record. @typedef {"replay" | "ghost" | "review"} Purpose */

/** A race never changes, and its record is wanted by several screens in a row. @type {RaceRecord | null} */
let latest = null;

/** @param {string} race */
export const recordUrl = (race) => `/api/races/${encodeURIComponent(race)}`;

/** @param {string} race @param {AbortSignal} signal @throws {Refusal} */
export async function fetchRecord(race, signal) {
  if (latest?.race !== race) latest = /** @type {RaceRecord} */ (await getJson(recordUrl(race), signal));
  return latest;
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {Purpose} purpose @param {Refusal} refusal */
export function showUnavailable(root, { navigate }, purpose, { code, message }) {
  const home = linkButton(t("common.home"), "/");
  if (code === "not_found")
    return showMessage(root, t("record.unknown.title"), t("record.unknown.text"), home);
  const again = button(t("common.tryAgain"), () => navigate(currentPath() + location.search), {
    kind: "primary",
  });
  const title = t(code === "not_allowed" ? `record.notYet.${purpose}` : `record.failed.${purpose}`);
  showMessage(root, title, message, again, home);
}

/**
 * The record of the page's `:race`. Without one, this fills `root` with the reason and gives null.
 * @param {HTMLElement} root @param {PageContext} ctx @param {Purpose} purpose
 */
export async function openRecord(root, ctx, purpose) {
  const { connection, params, signal } = ctx;
  showWaiting(root, t(`record.loading.${purpose}`));
  try {
    const [record] = await Promise.all([fetchRecord(params.race, signal), connection.welcomed]);
    return signal.aborted ? null : record;
  } catch (refusal) {
    if (!signal.aborted) showUnavailable(root, ctx, purpose, /** @type {Refusal} */ (refusal));
    return null;
  }
}
