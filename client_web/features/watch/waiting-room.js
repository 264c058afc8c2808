/** The lobby as spectators see it: who is in, what they will play, and how the last race went. */

import { h } from "../../legacy/dom.js";
import { frame, link } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { openWatchLink } from "../../legacy/links.js";
import { setText } from "../../legacy/live.js";
import { racersOf } from "../../legacy/racers.js";
import { createRoster } from "../../legacy/roster.js";
import { settingsPanel } from "../../legacy/settings.js";
import { standings } from "../../legacy/standings.js";
import { seatOffer } from "./seat.js";

/** @param {string} title @param {Node} aside @param {Node} content */
const panel = (title, aside, content) =>
  h(
    "section",
    { class: "panel stack players" },
    h("div", { class: "panel-head" }, h("h2", null, title), aside),
    content,
  );

/** @param {import("../../net/protocol.js").Room} room a finished one */
const lastRace = ({ round, race, players, solo }) =>
  panel(
    `Race ${round}`,
    link("Replay", `/replay/${race}`, "small"),
    standings(racersOf(players), { series: !solo }),
  );

/** @type {import("./page.js").Screen} */
export function showWaitingRoom(root, ctx, first) {
  const { rooms, view, signal } = ctx;
  const count = h("span", { class: "small muted" });
  const intro = h(
    "section",
    { class: "verdict stack waiting-room" },
    h("p", { class: "eyebrow" }, "You are watching"),
    h("h1", null, first.round > 1 ? `Race ${first.round} is next` : "The race has yet to start"),
    h("p", null, "The boards appear here with the first card."),
    h(
      "div",
      { class: "row" },
      seatOffer(ctx),
      button("Watch link", () => openWatchLink(ctx), { kind: "small", icon: "qr" }),
    ),
  );
  const columns = [
    h(
      "div",
      { class: "stack" },
      view.last && lastRace(view.last),
      panel("Players", count, createRoster(ctx)),
      h("div", { class: "panel" }, ctx.chat),
    ),
    settingsPanel(ctx),
  ];

  function update() {
    const { players, watchers } = rooms.current ?? first;
    setText(count, `${players.length} seated · ${Math.max(1, watchers).toLocaleString("en")} watching`);
  }

  frame(root, { title: "Watching" }, intro, h("div", { class: "columns" }, columns));
  rooms.on("change", update, signal);
  update();
}
