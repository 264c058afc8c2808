/** Getting into a room as a spectator, and what to say when that is refused. */

import { Refusal } from "../../net/refusal.js";

const RETRY_MS = 1500;
const PASSING = ["link_lost", "unavailable"];

/** By an error's `reason` or `code`, or the `reason` of a `left`. @type {Record<string, [string, string]>} */
const REFUSALS = {
  no_such_room: ["No such room", "Check the link. A room closes once it has stood empty for a while."],
  expired: ["This room has closed", "It stood idle for too long."],
  off: ["This room cannot be watched", "The host has switched spectators off."],
  daily: [
    "A daily attempt cannot be watched",
    "Everyone plays the same deal today. The replay opens once the day has closed.",
  ],
  racing: [
    "You are in this race",
    "Other boards would show you the cards to come, so you can watch once your own run has ended.",
  ],
  not_watchable: ["You can no longer watch", "The host has switched spectators off."],
  removed: ["You were removed from this room", "The host took your seat away."],
};

/** @param {string} reason @param {string} [message] the server's own words */
export function explain(reason, message = "The room does not let you watch just now.") {
  const [title, text] = REFUSALS[reason] ?? ["You cannot watch this room", message];
  return { title, text, final: ["no_such_room", "expired", "daily"].includes(reason) };
}

/**
 * Keeps asking while the link or the store is down.
 * @param {import("../../ui/page.js").PageContext} ctx @param {string} code
 * @param {(reason: string, message: string) => void} onRefused
 */
export async function watch(ctx, code, onRefused) {
  if (ctx.signal.aborted) return;
  try {
    await ctx.rooms.enter({ type: "watch", code });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (PASSING.includes(error.code)) setTimeout(() => watch(ctx, code, onRefused), RETRY_MS);
    else if (!ctx.signal.aborted) onRefused(error.reason ?? error.code, error.message);
  }
}
