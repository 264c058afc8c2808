/** A race in a few words. */

import { facts, t } from "../i18n/index.js";

/** @import { Room } from "../net/protocol.js" */

/** What kind of deal a room has. @param {{ deal: Room["deal"], settings: Pick<Room["settings"], "grade"> }} room */
export const dealLabel = ({ deal, settings }) =>
  deal === "proved" ? t(`deal.proved.${settings.grade}`) : t(`deal.${deal}`);

/** "Race 2 · Random deal". @param {Room} room */
export const raceLabel = (room) =>
  facts(!room.solo && t("race.number", { round: room.round }), dealLabel(room));
