/** The clock of a race: the time played, and the time left once that matters. */

import { formatClock, rich, t } from "../i18n/index.js";
import { every } from "../lib/timers.js";
import { playedMs } from "../net/rooms.js";
import { announce } from "../ui/announce.js";
import { useStyles } from "../ui/loading.js";
import { element, h, render } from "../ui/render.js";

useStyles(import.meta.resolve("./race.css"));

const TICK_MS = 200;
const LAST_MINUTE_MS = 60_000;

/** @param {number} played @param {number} limit Infinity for none */
function reading(played, limit) {
  const figure = (/** @type {number} */ ms) => h("b", null, formatClock(ms));
  const small = (/** @type {string[]} */ words) => h("span", { class: "muted" }, words);
  if (limit === Infinity) return figure(played);
  // Time left is rounded up, so that 0:00 means that it is over.
  if (limit - played <= LAST_MINUTE_MS)
    return rich("clock.left", { time: figure(limit - played + 999), small });
  return rich("clock.ofLimit", { time: figure(played), limit: formatClock(limit), small });
}

/**
 * An island that keeps itself current, and stands still during a pause and once the race is over.
 * @param {Pick<import("../ui/page.js").PageContext, "connection" | "rooms" | "signal">} ctx
 */
export function createClock({ connection, rooms, signal }) {
  const root = element("p", { class: "clock", role: "timer", "aria-label": t("clock.label") });
  let warned = false;

  function tick() {
    const room = rooms.current;
    if (room?.phase !== "running" || room.starts_at === null) return;
    const played = playedMs(room, connection.now());
    const limit = (room.ends_at ?? Infinity) - room.starts_at - room.paused_ms;
    const urgent = limit - played <= LAST_MINUTE_MS;
    if (urgent && !warned && !room.time_called) announce(t("clock.lastMinute"));
    warned = urgent;
    root.classList.toggle("urgent", urgent);
    render(root, reading(played, limit));
  }

  every(TICK_MS, tick, signal);
  return root;
}
