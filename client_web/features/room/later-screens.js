/** The screens that come after the lobby. They are fetched together, so that an invite link need not wait for them. */

import { showNotLoaded } from "../../ui/page.js";

export { showCountdown } from "../../race/countdown.js";
export { showGathering } from "./gathering.js";
export { showNextRace } from "./next-race.js";
export { showRace } from "./race.js";
export { showMissedResults, showResults } from "./results.js";

/** Few games are paused, so this screen is fetched when one is. @type {import("../../race/screens.js").Screen} */
export async function showPaused(root, ctx, room) {
  const paused = await import("./paused.js").catch(() => ({ showPaused: showNotLoaded }));
  if (!ctx.signal.aborted) paused.showPaused(root, ctx, room);
}
