/** Lead changes, finishes and chat, told in one line that covers no card. */

import { formatTime, isolate, t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { nameInText } from "../ui/names.js";
import { element, render } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { isHeard } from "./mutes.js";

/** @import { Player, Room } from "../net/protocol.js" */

const SHOWN_MS = 3500;
/** In a close race the lead changes with every card, and nobody wants to hear of each. */
const LEAD_PAUSE_MS = 6000;

/** @param {Player} racer */
function howRunEnded(racer) {
  const { status, time_ms, left, removed, best: home } = racer;
  const name = nameInText(racer);
  if (removed) return t("news.removed", { name });
  if (status === "won")
    return time_ms ? t("news.wonIn", { name, time: formatTime(time_ms) }) : t("news.won", { name });
  if (left) return t("news.left", { name });
  return t(status === "lost" ? "news.lost" : "news.finished", { name, home });
}

/** It changes when a run ends, and again if its player is removed afterwards. @param {Player} racer */
const milestone = ({ player, status, removed }) => `${player} ${status === "playing"} ${Boolean(removed)}`;

/** The one racer who is ahead of all others, if there is one. @param {Player[]} players */
function soleLeader(players) {
  const [first, level] = players.filter(({ rank }) => rank === 1);
  return players.length > 1 && first && !level && first.best > 0 ? first : null;
}

/**
 * An island that tells what happens in the race from here on.
 * @param {import("../ui/page.js").PageContext} ctx @param {Room} first the room as it is at the start
 */
export function createNews({ connection, rooms, signal }, first) {
  const root = element("p", { class: "news", "aria-hidden": true });
  const told = new Set(first.players.map(milestone));
  let { host, time_called: timeCalled } = first;
  let leader = soleLeader(first.players)?.player;
  let quietUntil = 0;
  let timer = 0;

  /** @param {string} text */
  function show(text) {
    render(root, text);
    clearTimeout(timer);
    timer = setTimeout(() => render(root), SHOWN_MS);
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
      if (racer.status === "playing" || racer.player === me || told.has(milestone(racer))) continue;
      told.add(milestone(racer));
      tell(howRunEnded(racer));
      if (racer.status === "won") sound("finish");
    }
    if (room.host === me && host !== me) tell(t("news.youHost"));
    if (room.time_called && !timeCalled) tell(t("news.timeCalled"));
    ({ host, time_called: timeCalled } = room);

    const ahead = soleLeader(room.players);
    if (!ahead || ahead.player === leader || performance.now() < quietUntil) return;
    leader = ahead.player;
    tell(leader === me ? t("news.youLead") : t("news.leads", { name: nameInText(ahead) }));
  }

  rooms.on(
    "change",
    (cause) => {
      const room = rooms.current;
      if (room?.race !== first.race) return;
      if (cause.type !== "chat") report(room);
      else if (isHeard(cause, connection.player))
        show(t("news.chat", { name: nameInText(cause), text: isolate(cause.text) }));
    },
    signal,
  );
  return root;
}
