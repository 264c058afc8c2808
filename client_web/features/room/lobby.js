/** The lobby: the invite, who is in, the settings, and Ready. */

import { leave } from "../../legacy/actions.js";
import { h } from "../../legacy/dom.js";
import { isolate, plural } from "../../legacy/format.js";
import { frame } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { invitePanel } from "../../legacy/links.js";
import { setText } from "../../legacy/live.js";
import { createRoster } from "../../legacy/roster.js";
import { settingsPanel } from "../../legacy/settings.js";
import { announce } from "../../ui/announce.js";
import { useStyles } from "../../ui/loading.js";
import { sound } from "../../ui/sound.js";

useStyles(import.meta.resolve("./lobby.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "./page.js" */

const BOT_LEVELS = { casual: "Casual", steady: "Steady", sharp: "Sharp" };

/** What the race is waiting for. @param {Room} room @param {string} me */
function holdUp({ players, starting }, me) {
  const late = players.filter(({ status }) => status !== "ready");
  if (starting || (players.length > 1 && !late.length)) return "Finding a deal. The race starts in a moment…";
  if (players.length < 2) return "Send the link to a friend, or add a bot.";
  if (late.some(({ player }) => player === me)) return "The race starts when everyone is ready.";
  return `Waiting for ${late.length === 1 ? isolate(late[0].name) : plural(late.length, "player")}.`;
}

/** @param {RoomContext} ctx */
function botButtons({ command }) {
  const buttons = Object.entries(BOT_LEVELS).map(([level, label]) => {
    const add = button(label, () => command({ type: "add_bot", level }), { kind: "small" });
    add.ariaLabel = `Add a ${level} bot`;
    return add;
  });
  return h("div", { class: "row bots" }, h("span", { class: "small muted" }, "Add a bot"), buttons);
}

/** @type {import("./page.js").Screen} */
export function showLobby(root, ctx, first) {
  const { connection, rooms, command, signal } = ctx;
  const count = h("span", { class: "small muted" });
  const bots = botButtons(ctx);
  const status = h("p", { class: "small", role: "status" });
  const ready = button("", () => command({ type: "ready", ready: rooms.me?.status !== "ready" }));
  const start = button("Start now", () => command({ type: "start" }));
  let known = new Set(first.players.map(({ player }) => player));

  function update() {
    const room = rooms.current;
    if (!room) return;
    const isReady = rooms.me?.status === "ready";
    bots.hidden = start.hidden = room.host !== connection.player;
    start.disabled = room.starting;
    setText(ready, isReady ? "Not ready" : "I’m ready");
    ready.classList.toggle("primary", !isReady);
    setText(status, holdUp(room, connection.player));
    setText(
      count,
      [`${room.players.length} seated`, room.watchers && `${room.watchers} watching`]
        .filter(Boolean)
        .join(" · "),
    );

    for (const { name } of room.players.filter(({ player }) => !known.has(player))) {
      announce(`${name} joined.`);
      sound("join");
    }
    known = new Set(room.players.map(({ player }) => player));
  }

  const heading = h(
    "div",
    { class: "panel-head" },
    h("h2", null, first.round > 1 ? `Race ${first.round}` : "Players"),
    count,
  );
  const players = h("section", { class: "panel stack players" }, heading, createRoster(ctx), bots);
  const go = h(
    "div",
    { class: "go" },
    status,
    h(
      "div",
      { class: "row" },
      ready,
      start,
      button("Leave", () => leave(ctx), { kind: "quiet" }),
    ),
  );
  const columns = [
    h("div", { class: "stack" }, invitePanel(ctx, first), players, go),
    h("div", { class: "stack" }, settingsPanel(ctx), h("div", { class: "panel" }, ctx.chat)),
  ];
  frame(root, { title: `Room ${first.code}` }, h("div", { class: "lobby columns" }, columns));
  rooms.on("change", update, signal);
  update();
}
