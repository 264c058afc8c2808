/** Getting into a room as a spectator, and what to say when that is refused. */

import { t } from "../../i18n/index.js";
import { Refusal } from "../../net/refusal.js";

/** An error's `reason` or `code`, or the `reason` of a `left`. */
const EXPLAINED = /** @type {const} */ ([
  "no_such_room",
  "expired",
  "off",
  "daily",
  "racing",
  "not_watchable",
  "removed",
]);
/** Asking again cannot help. */
const FINAL = ["no_such_room", "expired", "daily", "removed"];

/** @param {string} reason @param {string} [message] for a reason that has no words of its own here */
export function explain(reason, message = t("noWatching.other.text")) {
  const known = EXPLAINED.find((each) => each === reason);
  return {
    title: t(`noWatching.${known ?? "other"}`),
    text: known ? t(`noWatching.${known}.text`) : message,
    final: FINAL.includes(reason),
  };
}

/**
 * @param {import("../../ui/page.js").PageContext} ctx @param {string} code
 * @param {(reason: string, message: string) => void} onRefused
 */
export async function watch({ rooms, signal }, code, onRefused) {
  try {
    await rooms.enterWhenPossible({ type: "watch", code }, signal);
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    onRefused(error.reason ?? error.code, error.message);
  }
}
