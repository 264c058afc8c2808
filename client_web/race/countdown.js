/** The full-screen countdown, read off the server's clock. */

import { formatNumber, gameName, t } from "../i18n/index.js";
import { every } from "../lib/timers.js";
import { announce } from "../ui/announce.js";
import { button } from "../ui/buttons.js";
import { setTitle } from "../ui/page.js";
import { h, render } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { leave } from "./actions.js";
import { termsLabel } from "./labels.js";
import { nameplate, racersOf } from "./racers.js";
import { followRace } from "./screens.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { RoomContext } from "./screens.js" */

const TICK_MS = 50;
const NAMED_RACERS = 8;
const SPOKEN_SECONDS = 3;

/** The ways out of the countdown, for those who have a seat. @param {RoomContext} ctx @param {Room} room */
function waysOut(ctx, { host, solo, kind }) {
  const { connection, rooms, command } = ctx;
  // A round comes unbidden, and a tap that was meant for the page before must not give it up.
  if (!rooms.me || kind === "round") return null;
  const cancel = () => command({ type: "cancel_start" });
  return h(
    "div",
    { class: "row" },
    host === connection.player && !solo && button(t("countdown.cancel"), cancel, { kind: "small" }),
    button(t("room.leave"), () => leave(ctx), { kind: "quiet small" }),
  );
}

/** @param {RoomContext} ctx @param {Room} room @param {string} count */
function countdown(ctx, room, count) {
  const { connection } = ctx;
  const racers = racersOf(room.players, connection.player);
  const unnamed = racers.length - NAMED_RACERS;
  return h(
    "main",
    { class: "countdown", tabindex: -1 },
    h(
      "div",
      null,
      h("h1", null, gameName(connection.variant(room.variant))),
      h("p", { class: "muted" }, termsLabel(room)),
    ),
    // The key makes each count an element of its own, which starts its animation afresh.
    h("div", { class: "countdown-dial", role: "timer" }, h("span", { key: count }, count)),
    h(
      "p",
      { class: "row" },
      racers.slice(0, NAMED_RACERS).map((racer) => nameplate(racer)),
      unnamed > 0 && t("countdown.more", { count: unnamed }),
    ),
    waysOut(ctx, room),
  );
}

/** @type {import("./screens.js").Screen} */
export function showCountdown(root, ctx, room) {
  const { connection, rooms, signal } = ctx;
  let shown = "";
  const redraw = followRace(ctx, room, (current) => render(root, countdown(ctx, current, shown)));

  /** @param {number} seconds */
  function show(seconds) {
    const count = seconds > 0 ? formatNumber(seconds) : t("countdown.go");
    if (count === shown) return;
    shown = count;
    redraw();
    setTitle(seconds > 0 ? t("countdown.title", { seconds }) : count);
    if (seconds > SPOKEN_SECONDS) return;
    sound(seconds > 0 ? "tick" : "go");
    announce(count, { urgent: true });
  }

  announce(t("countdown.announcement"));
  every(TICK_MS, () => show(Math.ceil(((room.starts_at ?? 0) - connection.now()) / 1000)), signal);
  // The cards may come before the last tick does.
  signal.addEventListener("abort", () => rooms.current?.phase === "running" && show(0));
}
