// @ts-nocheck
/** What a racer sees when their own run has ended and others are still playing. */

import { leave } from "./actions.js";
import { h } from "./dom.js";
import { formatTime, isolate, ordinal, plural } from "./format.js";
import { link } from "./frame.js";
import { button } from "./icons.js";
import { setText } from "./live.js";

/** @import { Player, Room } from "../net/protocol.js" */

/** @param {Room} room @param {Player} me */
function headline({ players }, { status, time_ms, home }) {
  if (status !== "won")
    return `${status === "lost" ? "No moves left" : "Finished"}, with ${plural(home, "card")} home`;
  if (!time_ms) return "You are home!";
  const place =
    1 + players.filter((other) => other.status === "won" && (other.time_ms ?? Infinity) < time_ms).length;
  return `${place === 1 ? "You won" : `You came ${ordinal(place)}`} in ${formatTime(time_ms)}`;
}

/** @param {import("./context.js").RoomContext} ctx @param {string} race */
export function createRunOver(ctx, race) {
  const { connection, command } = ctx;
  const title = h("h2");
  const text = h("p", { class: "small muted" });
  const callTime = button("", () => command({ type: "call_time", race }), { kind: "primary" });
  const watch = link("Watch", "");
  const actions = h(
    "div",
    { class: "row" },
    watch,
    callTime,
    button("Leave", () => leave(ctx)),
  );
  const element = h(
    "section",
    { class: "run-over panel", hidden: true },
    h("div", { role: "status" }, title, text),
    actions,
  );

  /** @param {Room} room @param {Player} me */
  function update(room, me) {
    const playing = room.players.filter(({ status }) => status === "playing");
    element.hidden = me.status === "playing" || !playing.length;
    if (element.hidden) return;
    const onlyBots = playing.every(({ bot }) => bot);
    const who = playing.length === 1 ? `${isolate(playing[0].name)} is` : `${playing.length} racers are`;
    callTime.hidden = room.host !== connection.player || (room.time_called && !onlyBots);
    setText(callTime, onlyBots ? "End the race" : "Call time");
    watch.href = `/w/${room.code}`;
    watch.hidden = room.settings.spectators === "off" || Boolean(room.boards);
    setText(title, headline(room, me));
    setText(
      text,
      `${who} still playing.${callTime.hidden || onlyBots ? "" : " Calling time leaves a last minute."}`,
    );
  }
  return { element, update };
}
