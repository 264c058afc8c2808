/** A spectator's seat: the one that they have, or the one that they could take. */

import { h } from "../../legacy/dom.js";
import { button, iconButton } from "../../legacy/icons.js";
import { setText } from "../../legacy/live.js";

/** @import { Room } from "../../net/protocol.js" */

/** The watch code gives no seat. @param {Room} room */
export const knowsRoomCode = ({ code, watch_code }) => code !== watch_code;

/** Whether this connection holds a seat, in this race or the next. @param {Room} room @param {string} me */
export const isSeated = (room, me) =>
  knowsRoomCode(room) &&
  [...room.players.filter(({ left }) => !left), ...room.waiting].some(({ player }) => player === me);

/** Offers a seat to someone who came by the room's own code. @param {import("./page.js").WatchContext} ctx */
export function seatOffer({ connection, rooms, command, navigate, signal }) {
  const text = h("p", { role: "status" });
  const take = button("", onTake, { kind: "primary small" });
  const giveUp = button("Give it up", () => command({ type: "leave" }), { kind: "small" });
  const decline = iconButton("close", "No thanks", () => element.remove());
  const element = h("div", { class: "notice" }, text, take, giveUp, decline);

  function onTake() {
    const room = rooms.current;
    if (!room) return;
    const { code } = room;
    if (room.phase === "lobby") navigate(`/r/${code}`);
    // Joining stops the watching, so ask for it again.
    else if (command({ type: "join", code, next: true })) connection.send({ type: "watch", code });
  }

  function update() {
    const room = rooms.current;
    if (!room) return;
    const waiting = room.waiting.some(({ player }) => player === connection.player);
    const open = !room.solo && !room.settings.locked && !isSeated(room, connection.player);
    element.hidden = !knowsRoomCode(room) || !(open || waiting);
    take.hidden = waiting;
    decline.hidden = waiting || room.phase === "lobby";
    giveUp.hidden = !waiting;
    setText(take, room.phase === "lobby" ? "Take a seat" : "Join the next race");
    setText(text, waiting ? "You have a seat in the next race." : "Want to play?");
  }

  rooms.on("change", ({ type }) => (type === "room" || type === "roster") && update(), signal);
  update();
  return element;
}
