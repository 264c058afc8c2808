/** The screens that come after the lobby. They are fetched together, so that an invite link need not wait for them. */

export { showCountdown } from "../../race/countdown.js";
export { showGathering } from "./gathering.js";
export { showNextRace } from "./next-race.js";
export { showPaused } from "./paused.js";
export { showRace } from "./race.js";
export { showMissedResults, showResults } from "./results.js";
