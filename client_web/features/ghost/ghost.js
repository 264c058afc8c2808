/** The recorded run that a room is raced against. */

import { formatTime, plural } from "../../legacy/format.js";
import { every } from "../../legacy/live.js";
import { Refusal } from "../../net/refusal.js";
import { fetchRecord } from "../../race/record.js";
import { Timeline } from "../../race/timeline.js";
import { announce } from "../../ui/announce.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Room } from "../../net/protocol.js" */
/** @import { Entrant } from "../../legacy/racers.js" */

/** @typedef {Pick<PageContext, "connection" | "signal">} Context */

const TICK_MS = 100;
const RETRY_MS = 3000;

/** You can race your own ghost, so it needs an id that is not its player's. */
export const AS_GHOST = { player: "ghost", tag: "ghost" };

/** @param {Context} ctx @param {NonNullable<Room["ghost"]>} ghost */
export async function loadGhost({ connection, signal }, { race, player }) {
  const record = await fetchRecord(race, signal);
  const run = record.players.find((each) => each.player === player);
  if (!run) throw new Refusal({ code: "not_found", message: "That player was not in this race." });
  return new Timeline(connection.variant(record.variant), record, run);
}

/**
 * Runs the ghost on the race's clock, so a reload finds it where it should be.
 * @param {Context} ctx @param {Room} room
 * @param {(ghost: Entrant) => void} onChange
 */
export async function runGhost(ctx, room, onChange) {
  const { connection, signal } = ctx;
  if (!room.ghost || signal.aborted) return;
  const timeline = await loadGhost(ctx, room.ghost).catch((error) => {
    if (error.code !== "not_found") setTimeout(() => runGhost(ctx, room, onChange), RETRY_MS);
  });
  if (!timeline || signal.aborted) return;

  /** @type {Entrant | undefined} */
  let shown;
  function tick() {
    if (!timeline) return;
    const ghost = { ...timeline.entrantAt(connection.now() - (room.starts_at ?? 0)), ...AS_GHOST };
    if (JSON.stringify(ghost) === JSON.stringify(shown)) return;
    if (ghost.status === "won") announce(`The ghost is home in ${formatTime(timeline.run.time_ms)}.`);
    else if (ghost.status !== "playing")
      announce(`The ghost stopped with ${plural(ghost.home, "card")} home.`);
    shown = ghost;
    onChange(ghost);
  }
  every(TICK_MS, tick, signal);
}
