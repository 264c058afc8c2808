// @ts-nocheck
/** Lead changes, finishes and chat, told in one line that covers no card. */

import { announce } from "../ui/announce.js";
import { prefs } from "../ui/prefs.js";
import { sound } from "../ui/sound.js";
import { h } from "./dom.js";
import { formatTime, isolate } from "./format.js";

/** @import { Player, Room } from "../net/protocol.js" */

const SHOWN_MS = 3500;
/** In a close race the lead changes with every card, and nobody wants to hear of each. */
const LEAD_PAUSE_MS = 6000;

/** @param {Player} racer */
function ending({ name, status, time_ms, left, home }) {
  const who = isolate(name);
  if (status === "won") return time_ms ? `${who} is home in ${formatTime(time_ms)}!` : `${who} is home!`;
  if (left) return `${who} left.`;
  return status === "lost" ? `${who} is out of moves at ${home}.` : `${who} finished at ${home}.`;
}

/** The one racer who is ahead of all others, if there is one. @param {Player[]} players */
function soleLeader(players) {
  const [first, second] = players.toSorted((a, b) => b.home - a.home);
  return second && first.home > second.home && first.status === "playing" ? first : null;
}

/** @param {import("./context.js").RoomContext} ctx @param {Room} first */
export function createNews({ connection, rooms, signal }, first) {
  const element = h("p", { class: "news", "aria-hidden": true });
  const ended = new Set(
    first.players.filter(({ status }) => status !== "playing").map(({ player }) => player),
  );
  let { host, time_called: timeCalled } = first;
  let leader = soleLeader(first.players)?.player;
  let quietUntil = 0;
  let timer = 0;

  /** @param {string} text */
  function show(text) {
    element.textContent = text;
    clearTimeout(timer);
    timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
  }

  /** @param {string} text */
  function tell(text) {
    show(text);
    announce(text);
    quietUntil = performance.now() + LEAD_PAUSE_MS;
  }

  /** @param {Room} room */
  function report(room) {
    const me = connection.player;
    for (const racer of room.players) {
      if (racer.status === "playing" || racer.player === me || ended.has(racer.player)) continue;
      ended.add(racer.player);
      tell(ending(racer));
      if (racer.status === "won") sound("finish");
    }
    if (room.host === me && host !== me) tell("You are the host now.");
    if (room.time_called && !timeCalled) tell("Time is called: one minute left.");
    ({ host, time_called: timeCalled } = room);

    const ahead = soleLeader(room.players);
    if (!ahead || ahead.player === leader || performance.now() < quietUntil) return;
    leader = ahead.player;
    tell(leader === me ? "You take the lead." : `${isolate(ahead.name)} takes the lead.`);
  }

  rooms.on(
    "change",
    ({ type, player, name, text }) => {
      const room = rooms.current;
      if (room?.race !== first.race) return;
      if (type !== "chat") report(room);
      else if (player !== connection.player && !prefs.get("chatMuted"))
        show(`${isolate(name)}: ${isolate(text)}`);
    },
    signal,
  );
  return element;
}
