/** The player's profile, kept current. */

import { after } from "../../lib/timers.js";
import { dayAt, everyMinute } from "./dates.js";

/** @import { Profile } from "../../net/protocol.js" */

const RETRY_MS = 2000;

/**
 * Asks for the profile now, and again when it may have changed: after a reconnect, when the player comes back to
 * the tab, and at midnight.
 * @param {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx
 * @param {(profile: Profile) => void} onChange
 * @param {{ entries?: boolean }} [extras] what else to ask for
 * @returns {() => void} asks again, for a page that has a reason of its own
 */
export function followProfile(ctx, onChange, extras) {
  const { connection, signal } = ctx;
  let today = "";
  let asking = false;
  const isOutOfDate = () => dayAt(connection.now()) > today;

  async function refresh() {
    if (asking) return;
    asking = true;
    const profile = await connection.request({ type: "profile", ...extras }, { signal }).catch(() => null);
    asking = false;
    if (profile) {
      today = profile.today;
      onChange(profile);
    }
    // Our reading of the server's clock can reach midnight a moment before the server does.
    if (!profile || isOutOfDate()) after(RETRY_MS, refresh, signal);
  }

  connection.on("welcome", refresh, signal);
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal });
  everyMinute(ctx, () => isOutOfDate() && refresh());
  refresh();
  return refresh;
}
