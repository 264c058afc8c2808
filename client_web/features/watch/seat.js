/** A spectator's seat: the one that they have, or the one that they could take. */

import { t } from "../../i18n/index.js";
import { button, iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "../../race/screens.js" */

/** Whoever came by the watch code is told that code in place of the room's, and so can take no seat. @param {Room} room */
const knowsRoomCode = ({ code, watch_code }) => code !== watch_code;

/** Whether this connection holds a seat, in this race or the next. @param {Room} room @param {string} me */
export const isSeated = (room, me) =>
  knowsRoomCode(room) &&
  [...room.players.filter(({ left }) => !left), ...room.waiting].some(({ player }) => player === me);

/** @param {RoomContext} ctx @param {Room} room */
function joinNextRace({ command, rooms }, { code }) {
  command({ type: "join", code, next: true });
  // Joining stops the watching, so ask for it again.
  if (rooms.live) command({ type: "watch", code });
}

/**
 * Offers a seat to someone who came by the room's own code.
 * @param {RoomContext} ctx @param {Room} room @param {() => void} [onDecline]
 */
export function seatOffer(ctx, room, onDecline) {
  const me = ctx.connection.player;
  const waiting = room.waiting.some(({ player }) => player === me);
  const open = !room.solo && !room.settings.locked && !isSeated(room, me);
  if (!knowsRoomCode(room) || !(open || waiting)) return null;

  const take =
    room.phase === "lobby"
      ? button(t("watch.takeSeat"), () => ctx.navigate(`/r/${room.code}`), { kind: "primary small" })
      : button(t("room.joinNext"), () => joinNextRace(ctx, room), { kind: "primary small" });
  return h(
    "div",
    { class: "notice seat-offer" },
    h("p", { role: "status" }, t(waiting ? "watch.seatHeld" : "watch.seatOffer")),
    waiting ? button(t("watch.giveUpSeat"), () => ctx.command({ type: "leave" }), { kind: "small" }) : take,
    !waiting && onDecline && iconButton("close", t("watch.declineSeat"), onDecline),
  );
}
