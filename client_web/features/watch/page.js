/** /w/<code>: follows a room as a spectator, through all its races. */

import { t } from "../../i18n/index.js";
import { replaceAddress } from "../../lib/site.js";
import { roomCode } from "../../net/codes.js";
import { createCommand } from "../../race/actions.js";
import { createChat } from "../../race/chat.js";
import { showCountdown } from "../../race/countdown.js";
import { Screens, showSeatTaken } from "../../race/screens.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showMessage, showWaiting } from "../../ui/page.js";
import { explain, watch } from "./enter.js";
import { showLive } from "./live.js";
import { Access, isSeated, seatLink } from "./seat.js";
import { showWaitingRoom } from "./waiting-room.js";

useStyles(import.meta.resolve("./watch.css"));

/** @import { Room, ServerMessage } from "../../net/protocol.js" */
/** @import { RoomContext, Screen } from "../../race/screens.js" */

/** What outlives a race: whose board is enlarged. @typedef {{ choice: string | null }} Memory */
/** @typedef {RoomContext & { memory: Memory, access: Access }} WatchContext */

/** @type {Record<Room["phase"], Screen<WatchContext>>} */
const SCREENS = { lobby: showWaitingRoom, countdown: showCountdown, running: showLive, finished: showLive };

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  const code = roomCode(ctx.params.code) ?? "";
  /** @type {Memory} */
  const memory = { choice: null };
  const access = new Access(ctx, code);
  const chat = createChat(ctx, ({ phase }) =>
    t(phase === "running" ? "watch.chat.withheld" : "watch.chat.open"),
  );
  const screens = new Screens(root, { ...ctx, chat, command: createCommand(ctx), memory, access });
  /** The viewer's seat at the last roster. It is still known when `left` says that it is gone. @type {"none" | "next race" | "this race"} */
  let seat = "none";

  const goToSeat = () => navigate(`/r/${access.current?.code ?? code}`, { replace: true });

  function draw() {
    const room = rooms.current;
    if (room) screens.show(connection.state === "taken" ? showSeatTaken : SCREENS[room.phase], room);
  }

  /** @param {ServerMessage} cause */
  function onChange({ type }) {
    const room = rooms.current;
    if (!room || (type !== "room" && type !== "roster")) return;
    // A spectator who came from a tournament's page goes back to it for the result, and for the next round.
    const tournament = roomCode(ctx.query.get("t") ?? "");
    if (tournament && room.phase === "finished") return navigate(`/t/${tournament}`, { replace: true });
    if (!isSeated(room, connection.player)) seat = "none";
    else seat = rooms.me ? "this race" : "next race";
    // A racer watches only while their race lasts, and whoever has a seat is wanted in the lobby.
    if (seat === "this race" && (room.phase !== "running" || !room.boards)) goToSeat();
    else draw();
  }

  /** @param {string} reason @param {string} [message] */
  async function turnAway(reason, message) {
    if (reason === "left") return seat === "this race" ? navigate("/") : enter();
    const { title, text, final } = explain(reason, message);
    if (seat !== "none" && !final) return goToSeat();
    const view = screens.clear();
    const again = !final && button(t("common.tryAgain"), enter);
    const home = linkButton(t("common.home"), "/", { kind: final ? "primary" : "" });
    showMessage(view, title, text, again, home);
    const way = !final && seatLink(await access.refresh(), "primary");
    if (way) showMessage(view, title, text, way, again, home);
  }

  function enter() {
    seat = "none";
    showWaiting(screens.clear(), t("watch.finding"));
    watch(ctx, code, turnAway);
  }

  if (!code) return turnAway("no_such_room");
  rooms.on("change", onChange, signal);
  rooms.on("gone", turnAway, signal);
  connection.on("status", () => screens.current && draw(), signal);
  signal.addEventListener("abort", () => rooms.exit());
  replaceAddress(`/w/${code}`);
  enter();
}
