/** The offer of a harder or an easier grade, on the results and in the lobby after them. */

import { t } from "../../i18n/index.js";
import { rememberChoices } from "../../race/quick-play.js";
import { button } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { GradeStep, Room } from "../../net/protocol.js" */
/** @import { SeatContext } from "../../race/screens.js" */

/** Whether the room is one person's game, with or without bots. @param {Room} room */
const isAlone = ({ players, waiting }) => players.filter(({ bot }) => !bot).length + waiting.length === 1;

/** @param {SeatContext} ctx @param {Room} room @param {GradeStep} step */
async function take({ command, playAgain, rooms }, room, { grade }) {
  const againstBots = isAlone(room) && room.players.some(({ bot }) => bot);
  // Both go out before the lobby arrives, as a solo game starts the moment that it does.
  playAgain(false);
  if (!rooms.live) return;
  if (room.solo || againstBots) rememberChoices(room.solo ? "solo" : "bot", { grade });
  const configured = await command({ type: "configure", grade }, { insist: true });
  if (configured && againstBots) command({ type: "start" }, { insist: true });
}

/** @param {SeatContext} ctx @param {Room} room as it is now */
export function stepOffer(ctx, room) {
  const { step, host } = room;
  if (!step) return null;
  const { direction } = step;
  const grade = t(`settings.grade.${step.grade}`);
  const isHost = host === ctx.connection.player;
  const words = isHost
    ? t(`step.${direction}.${isAlone(room) ? "alone" : "host"}`)
    : t(`step.${direction}.guest`, { grade });
  return h(
    "div",
    { class: "note grade-step" },
    h("p", null, words),
    isHost && button(t(`step.${direction}`, { grade }), () => take(ctx, room, step), { kind: "small" }),
  );
}
