// @ts-nocheck
/** The full-screen countdown, read off the server's clock. */

import { announce } from "../ui/announce.js";
import { useStyles } from "../ui/loading.js";
import { sound } from "../ui/sound.js";
import { h } from "./dom.js";
import { dealLabel } from "./format.js";
import { setTitle } from "./frame.js";
import { every } from "./live.js";
import { nameplate, racersOf } from "./racers.js";

useStyles(import.meta.resolve("../race/race.css"));

const NAMED_RACERS = 8;
const SPOKEN_SECONDS = 3;

/** @type {import("./context.js").Screen} */
export function showCountdown(root, { connection, rooms, signal }, room) {
  const racers = racersOf(room.players, connection.player);
  const unnamed = racers.length - NAMED_RACERS;
  const dial = h("div", { class: "countdown-dial", role: "timer" });
  root.replaceChildren(
    h(
      "main",
      { class: "countdown", tabindex: -1 },
      h(
        "div",
        null,
        h("h1", null, connection.variant(room.variant).name),
        h("p", { class: "muted" }, dealLabel(room)),
      ),
      dial,
      h(
        "p",
        { class: "row" },
        racers.slice(0, NAMED_RACERS).map((racer) => nameplate(racer)),
        unnamed > 0 && `and ${unnamed} more`,
      ),
    ),
  );
  announce("The race is about to start.");

  /** @param {number} seconds */
  function show(seconds) {
    const text = seconds > 0 ? `${seconds}` : "Go";
    if (dial.textContent === text) return;
    dial.replaceChildren(h("span", null, text));
    setTitle(seconds > 0 ? `Starts in ${seconds}` : "Go");
    if (seconds > SPOKEN_SECONDS) return;
    sound(seconds > 0 ? "tick" : "go");
    announce(text, { urgent: true });
  }
  every(50, () => show(Math.ceil(((room.starts_at ?? 0) - connection.now()) / 1000)), signal);
  // The cards may come before the last tick does.
  signal.addEventListener("abort", () => rooms.current?.phase === "running" && show(0));
}
