/** The ghost's lane on the track of the player who races it. */

import { formatTime, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { LiveGhost } from "../../race/ghost.js";
import { announce } from "../../ui/announce.js";

/** @import { Entrant } from "../../race/racers.js" */

const TICK_MS = 100;

/** @param {Entrant} ghost */
function announceEnd({ status, time_ms, best = 0 }) {
  if (status === "won") announce(t("ghost.won", { time: formatTime(time_ms ?? 0) }));
  else announce(t("ghost.stopped", { count: best }));
}

/**
 * @param {import("../../ui/page.js").PageContext} ctx @param {import("../../net/protocol.js").Room} first
 * @param {(ghost: Entrant) => void} onChange
 */
export function runGhost(ctx, first, onChange) {
  const { rooms, signal } = ctx;
  if (signal.aborted) return;
  const live = new LiveGhost(ctx, first.ghost, tick);
  let shown = "";
  let ended = false;

  function tick() {
    const ghost = rooms.current?.race === first.race && live.entrant(rooms.current);
    if (!ghost || JSON.stringify(ghost) === shown) return;
    shown = JSON.stringify(ghost);
    if (live.timeline && ghost.status !== "playing" && !ended) {
      ended = true;
      announceEnd(ghost);
    }
    onChange(ghost);
  }
  every(TICK_MS, tick, signal);
}
