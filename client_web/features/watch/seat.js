/** A spectator's seat: the one that they have, or the one that they could take. */

import { t } from "../../i18n/index.js";
import { Emitter } from "../../lib/emitter.js";
import { button, iconButton, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { Room, RoomAccess } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { WatchContext } from "./page.js" */
/** @typedef {{ change: null }} AccessEvents */

/** Whoever came by the watch code is told that code in place of the room's, and holds no seat through it. @param {Room} room */
const knowsRoomCode = ({ code, watch_code }) => code !== watch_code;

/** Whether this connection holds a seat, in this race or the next. @param {Room} room @param {string} me */
export const isSeated = (room, me) =>
  knowsRoomCode(room) &&
  [...room.players.filter(({ left }) => !left), ...room.waiting].some(({ player }) => player === me);

/**
 * What the server would let the viewer do in the room. It is asked again whenever that may have changed.
 * @extends {Emitter<AccessEvents>}
 */
export class Access extends Emitter {
  /** @type {RoomAccess | null} */
  current = null;
  #askedAbout = "";
  #ctx;
  #code;

  /** @param {PageContext} ctx @param {string} code the room's, or its watch code */
  constructor(ctx, code) {
    super();
    this.#ctx = ctx;
    this.#code = code;
    ctx.rooms.on(
      "change",
      ({ type }) => (type === "room" || type === "roster") && this.#onRoom(type),
      ctx.signal,
    );
  }

  async refresh() {
    const { connection, signal } = this.#ctx;
    this.current = await connection.request({ type: "peek", code: this.#code }, { signal }).catch(() => null);
    if (!signal.aborted) this.emit("change", null);
    return this.current;
  }

  /** A snapshot comes with each change of phase or settings. Most rosters change no seat. @param {"room" | "roster"} cause */
  #onRoom(cause) {
    const { players = [], waiting = [] } = this.#ctx.rooms.current ?? {};
    const seats = [...players.filter(({ left }) => !left), ...waiting].map(({ player }) => player).join();
    if (cause === "room" || seats !== this.#askedAbout) this.refresh();
    this.#askedAbout = seats;
  }
}

/** A link to the seat that the viewer has, or could take at once. @param {RoomAccess | null} access @param {string} kind */
export function seatLink(access, kind) {
  if (!access?.code || !(access.seated || access.may_sit)) return null;
  return linkButton(t(access.seated ? "watch.backToSeat" : "watch.takeSeat"), `/r/${access.code}`, { kind });
}

/** @param {WatchContext} ctx @param {string} code */
function joinNextRace({ command, rooms }, code) {
  command({ type: "join", code, next: true });
  // Joining stops the watching, so ask for it again.
  if (rooms.live) command({ type: "watch", code });
}

/** @param {string} text @param {...Child} actions */
const notice = (text, ...actions) =>
  h("div", { class: "notice seat-offer" }, h("p", { role: "status" }, text), actions);

/**
 * The way to a seat, if the server would give one.
 * @param {WatchContext} ctx @param {Room} room @param {() => void} [onDecline]
 */
export function seatOffer(ctx, room, onDecline) {
  const me = ctx.connection.player;
  const access = ctx.access.current;
  if (isSeated(room, me)) {
    const giveUp = button(t("watch.giveUpSeat"), () => ctx.command({ type: "leave" }), { kind: "small" });
    return room.waiting.some(({ player }) => player === me) && notice(t("watch.seatHeld"), giveUp);
  }
  if (!access?.code || (room.kind === "round" && room.phase === "finished")) return null;
  const { code, seated, may_wait } = access;
  const way =
    seatLink(access, "primary small") ??
    (may_wait && button(t("room.joinNext"), () => joinNextRace(ctx, code), { kind: "primary small" }));
  const decline = onDecline && iconButton("close", t("watch.declineSeat"), onDecline);
  return way && notice(t(seated ? "watch.ownSeat" : "watch.seatOffer"), way, decline);
}
