/** A race in a few words. */

import { facts, formatClock, t } from "../i18n/index.js";

/** @import { Room } from "../net/protocol.js" */

/** From the easiest to the hardest, then the ungraded. */
export const GRADES = /** @type {const} */ (["easy", "medium", "contest", "hard", "any"]);
export const BOT_LEVELS = /** @type {const} */ (["casual", "steady", "sharp"]);

/**
 * What kind of deal a room has.
 * @param {{ deal: Room["deal"], settings: Pick<Room["settings"], "grade">, practice?: Room["practice"] }} room
 */
export function dealLabel({ deal, settings, practice }) {
  if (practice) return t("position.label", { number: practice.moves + 1 });
  return deal === "proved" ? t(`deal.proved.${settings.grade}`) : t(`deal.${deal}`);
}

/** Empty unless it is a tournament's. @param {Pick<Room, "round" | "rounds">} room */
export function roundLabel({ round, rounds }) {
  if (!rounds) return "";
  return round > rounds ? t("round.final") : t("round.number", { round, rounds });
}

/** "Rated · Contest deal". @param {Room} room */
export const termsLabel = (room) =>
  facts(roundLabel(room), room.settings.rated && t("settings.rated"), dealLabel(room));

/** Empty unless the game was paused. @param {{ paused_ms?: number }} race */
export const pausedLabel = ({ paused_ms }) =>
  paused_ms ? t("pause.length", { time: formatClock(Math.max(paused_ms, 1000)) }) : "";

/** "Race 2 · Random deal". @param {Room} room */
export const raceLabel = (room) =>
  facts(
    room.kind === "friends" && t("race.number", { round: room.round }),
    termsLabel(room),
    pausedLabel(room),
  );
