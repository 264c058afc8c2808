// @ts-nocheck
/** The clock of a race: time played, and time left once that matters. */

import { announce } from "../ui/announce.js";
import { useStyles } from "../ui/loading.js";
import { h } from "./dom.js";
import { formatClock } from "./format.js";
import { every, setText } from "./live.js";

useStyles(import.meta.resolve("../race/race.css"));

const LAST_MINUTE_MS = 60_000;

/** @param {Pick<import("../ui/page.js").PageContext, "connection" | "rooms" | "signal">} ctx */
export function raceClock({ connection, rooms, signal }) {
  const figure = h("b");
  const note = h("span", { class: "muted" });
  const element = h("p", { class: "clock", role: "timer", "aria-label": "Race clock" }, figure, note);

  function tick() {
    const room = rooms.current;
    if (room?.phase !== "running" || room.starts_at === null) return;
    const now = connection.now();
    const left = room.ends_at === null ? Infinity : room.ends_at - now;
    const urgent = left <= LAST_MINUTE_MS;
    if (urgent && !room.time_called && !element.classList.contains("urgent"))
      announce("Less than a minute left.");
    element.classList.toggle("urgent", urgent);
    setText(figure, formatClock(urgent ? left + 999 : now - room.starts_at));
    setText(
      note,
      urgent ? "left" : room.ends_at === null ? "" : `/ ${formatClock(room.ends_at - room.starts_at)}`,
    );
  }

  every(200, tick, signal);
  return element;
}
