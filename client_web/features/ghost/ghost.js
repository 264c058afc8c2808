/** The recorded run that a room is raced against. */

import { formatTime, t } from "../../i18n/index.js";
import { after, every } from "../../lib/timers.js";
import { Refusal } from "../../net/refusal.js";
import { fetchRecord } from "../../race/record.js";
import { Timeline } from "../../race/timeline.js";
import { announce } from "../../ui/announce.js";

/** @import { Ghost, Room } from "../../net/protocol.js" */
/** @import { Entrant } from "../../race/racers.js" */
/** @typedef {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} Context */

const TICK_MS = 100;
const RETRY_MS = 3000;

/** You can race your own ghost, so it needs an id that is not its player's. */
export const GHOST_ID = "ghost";

/** @param {Entrant} run @returns {Entrant} */
export const asGhost = (run) => ({ ...run, player: GHOST_ID, tag: t("ghost.tag") });

/** @param {Context} ctx @param {Ghost} ghost @throws {Refusal} */
export async function loadGhost({ connection, signal }, { race, player }) {
  const record = await fetchRecord(race, signal);
  const run = record.players.find((each) => each.player === player);
  if (!run) throw new Refusal({ code: "not_found", message: t("ghost.unknown.text") });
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
    if (error.code !== "not_found") after(RETRY_MS, () => runGhost(ctx, room, onChange), signal);
  });
  if (!timeline) return;

  let shown = "";
  const tick = () => {
    const ghost = asGhost(timeline.entrantAt(connection.now() - (room.starts_at ?? 0)));
    if (JSON.stringify(ghost) === shown) return;
    shown = JSON.stringify(ghost);
    if (ghost.status === "won") announce(t("ghost.won", { time: formatTime(timeline.run.time_ms) }));
    else if (ghost.status !== "playing") announce(t("ghost.stopped", { count: ghost.home }));
    onChange(ghost);
  };
  every(TICK_MS, tick, signal);
}
