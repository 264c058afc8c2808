/** The server's JSON routes. */

import { t } from "../i18n/index.js";
import { parseWithNames } from "../i18n/names.js";
import { withBase } from "../lib/site.js";
import { Refusal } from "./refusal.js";

/**
 * Throws a Refusal, whose code is "connection_lost" if no answer came, or else the reason of the aborted `signal`.
 * @param {string} path @param {AbortSignal} signal
 * @returns {Promise<unknown>} the route's document, of one of the types in protocol.d.ts
 */
export async function getJson(path, signal) {
  let response, body;
  try {
    response = await fetch(withBase(path), { signal });
    body = parseWithNames(await response.text());
  } catch {
    signal.throwIfAborted();
    throw new Refusal({ code: "connection_lost", message: t("connection.unreachable") });
  }
  if (!response.ok) throw new Refusal(body);
  return body;
}
