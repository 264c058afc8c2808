/** Joins the card table, which knows nothing of rooms, to the room and the connection. */

import { finish } from "../../race/actions.js";
import { openRules } from "../../race/menu.js";
import { createTable } from "../../table/table.js";

/** @import { Room } from "../../net/protocol.js" */

/** Puts the player's table into `container`. @param {HTMLElement} container @param {import("../../race/screens.js").RoomContext} ctx @param {Room} first */
export function mountTable(container, ctx, first) {
  const { connection, rooms, signal } = ctx;
  const { race, settings, solo, daily, ghost } = first;
  const variant = connection.variant(first.variant);
  /** The counts on the table, which include moves that the server has yet to confirm. @type {{ home: number, stock: number } | undefined} */
  let counts;
  /** @type {boolean | undefined} */
  let active;

  const table = createTable(container, {
    variant,
    race,
    undo: settings.undo,
    requestHint:
      solo && !daily && !ghost
        ? (cancel) => connection.request({ type: "hint", race }, { signal: cancel })
        : undefined,
    send: (message) => rooms.live && connection.send(message),
    onFinish: () => finish(ctx, race),
    onRules: () => openRules(variant, signal),
    onProgress(shown) {
      counts = shown;
      rooms.reportOwn(shown);
    },
  });

  /** @param {boolean} isSnapshot whether a whole `room` message has just come */
  function update(isSnapshot) {
    const room = rooms.current;
    if (room?.race !== race) return;
    if (isSnapshot && room.board) {
      table.load(room.board);
      table.setConnected(rooms.live);
    }
    const playing = rooms.me?.status === "playing";
    if (playing !== active) table.setActive(playing);
    active = playing;
    if (playing && counts) rooms.reportOwn(counts);
  }

  rooms.on("change", ({ type }) => update(type === "room"), signal);
  connection.on("ack", (ack) => table.receive(ack), signal);
  connection.on("board", (update) => update.player === connection.player && table.receive(update), signal);
  connection.on("error", (error) => table.receive(error), signal);
  connection.on("status", () => rooms.live || table.setConnected(false), signal);
  signal.addEventListener("abort", () => table.destroy());
  update(true);
}
