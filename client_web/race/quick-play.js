/** Race a bot and Play solo: games with no lobby, which start with the choices that the player made last. */

import { storage } from "../lib/storage.js";
import { toast } from "../ui/dialog.js";
import { BOT_LEVELS, GRADES } from "./labels.js";

/** @import { PageContext } from "../ui/page.js" */

/** @typedef {"bot" | "solo"} Mode */
/** @typedef {{ level: (typeof BOT_LEVELS)[number], grade: (typeof GRADES)[number] }} Choices */

/** @param {Mode} mode */
const keyOf = (mode) => `impatience.choices.${mode}`;

/** @param {Mode} mode @returns {Choices} */
export function choicesFor(mode) {
  const { level, grade } = storage.getParsed(keyOf(mode)) ?? {};
  return {
    level: BOT_LEVELS.includes(level) ? level : "casual",
    grade: GRADES.includes(grade) ? grade : "medium",
  };
}

/** @param {Mode} mode @param {Partial<Choices>} changes */
export function rememberChoices(mode, changes) {
  storage.set(keyOf(mode), JSON.stringify({ ...choicesFor(mode), ...changes }));
}

/** @param {PageContext} ctx @param {string} variant @throws {import("../net/refusal.js").Refusal} */
export async function playSolo({ rooms, navigate, signal }, variant) {
  const { grade } = choicesFor("solo");
  const { code } = await rooms.enter({ type: "create", variant, grade, solo: true }, signal);
  navigate(`/r/${code}`);
}

/**
 * @param {PageContext} ctx @param {string} variant @param {Partial<Choices>} [choices] for this race alone
 * @throws {import("../net/refusal.js").Refusal}
 */
export async function raceBot({ connection, rooms, navigate, signal }, variant, choices) {
  const { level, grade } = { ...choicesFor("bot"), ...choices };
  const { code } = await rooms.enter({ type: "create", variant, grade }, signal);
  const steps = [connection.request({ type: "add_bot", level }), connection.request({ type: "start" })];
  Promise.all(steps).catch((refusal) => toast(refusal.message));
  navigate(`/r/${code}`);
}
