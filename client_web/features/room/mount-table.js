/** Joins the card table, which knows nothing of rooms, to the room and the connection. */

import { t } from "../../i18n/index.js";
import { isAction } from "../../net/letters.js";
import { finish, isPlaying } from "../../race/actions.js";
import { createTable } from "../../table/table.js";
import { toastIfSlow } from "../../ui/dialog.js";

/** @import { Letter } from "../../net/letters.js" */
/** @import { Room } from "../../net/protocol.js" */

/**
 * Puts the player's table into `container`.
 * @param {HTMLElement} container @param {import("../../race/screens.js").RoomContext} ctx @param {Room} first
 * @returns {{ pause?: () => void }} `pause` is there if the room allows it
 */
export function mountTable(container, ctx, first) {
  const { connection, rooms, signal } = ctx;
  const { outbox } = connection;
  const { race, settings, solo, daily, ghost } = first;
  const variant = connection.variant(first.variant);
  /** The counts on the table, which include moves that the server has yet to confirm. @type {{ home: number, stock: number } | undefined} */
  let counts;
  /** @type {boolean | undefined} */
  let active;
  let pausing = false;
  const allowsAids = solo && !daily && !ghost;
  const onPause = allowsAids ? pause : undefined;

  /** @param {Letter} letter */
  const isOfThisRun = ({ message }) => isAction(message) && message.race === race;

  const table = createTable(container, {
    variant,
    race,
    undo: settings.undo,
    requestHint: allowsAids
      ? (cancel) => connection.request({ type: "hint", race }, { signal: cancel })
      : undefined,
    uplink: {
      send: (message) => outbox.add(message),
      unsent: () =>
        outbox
          .unsent(isOfThisRun)
          .map(({ message }) => message)
          .filter(isAction),
      withdraw: () => outbox.withdraw(isOfThisRun),
      sync: () => rooms.sync(),
    },
    onPause,
    onFinish: () => finish(ctx, race),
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
      table.setConnected(rooms.live);
      table.load(room.board);
    }
    updateActive();
    if (rooms.me?.status === "playing" && counts) rooms.reportOwn(counts);
  }

  /** The table stands still meanwhile, so that no move of auto-play arrives after the pause. */
  async function pause() {
    if (!active) return;
    pausing = true;
    updateActive();
    await toastIfSlow(ctx.command({ type: "pause", race }, { insist: true }), t("pause.slow"));
    pausing = false;
    if (!signal.aborted) updateActive();
  }

  function updateActive() {
    const playing = isPlaying(ctx) && !pausing;
    if (playing !== active) table.setActive(playing);
    active = playing;
  }

  rooms.on("change", ({ type }) => update(type === "room"), signal);
  connection.on("ack", (ack) => table.receive(ack), signal);
  connection.on("board", (update) => update.player === connection.player && table.receive(update), signal);
  outbox.on("change", updateActive, signal);
  outbox.on(
    "refused",
    ({ refused, refusal }) => {
      if (!refused.some(isOfThisRun)) return;
      table.refuse(refusal.key === "seq_taken" ? t("outbox.playedElsewhere") : refusal.message);
    },
    signal,
  );
  connection.on("status", () => rooms.live || table.setConnected(false), signal);
  signal.addEventListener("abort", () => table.destroy());
  // After a reload the outbox sends its actions while the table is still being fetched.
  if (rooms.boardIsBehind) rooms.sync();
  update(!rooms.boardIsBehind);
  return { pause: onPause };
}
