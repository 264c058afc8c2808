/** Who is in the room or waits for its next race, with the host's controls over them. */

import { facts, isolate, t } from "../i18n/index.js";
import { icon, iconButton } from "../ui/buttons.js";
import { openRename } from "../ui/names.js";
import { h } from "../ui/render.js";
import { promote, remove } from "./actions.js";
import { nameplate, racersOf } from "./racers.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { Racer } from "./racers.js" */
/** @import { RoomContext } from "./screens.js" */

/** The status of someone who waits for a seat. */
const NEXT_RACE = "next race";

/** @param {Racer} racer */
function readiness({ connected, status, bot }) {
  if (status === NEXT_RACE)
    return h("span", { class: "badge" }, t(connected ? "roster.nextRace" : "roster.nextRace.away"));
  if (!connected && !bot) return h("span", { class: "badge" }, t("racer.away"));
  if (status === "ready") return h("span", { class: "badge good" }, icon("check"), t("roster.ready"));
  return status === "waiting" && h("span", { class: "badge faint" }, t("roster.notReady"));
}

/** @param {RoomContext} ctx @param {Room} room @param {Racer} racer */
function seat(ctx, { host, phase, settings, patron }, racer) {
  const { player, mine, bot, wins } = racer;
  const name = isolate(racer.name);
  const managed = host === ctx.connection.player && !mine;
  // In a club's room, removing a person is a ban, which is for the club's moderators.
  const mustStay = (patron && !bot) || (settings.rated && phase === "running" && racer.status !== NEXT_RACE);
  const about = facts(
    player === host && t("roster.host"),
    bot && t(`roster.bot.${bot}`),
    wins && t("roster.wins", { count: wins }),
  );
  return h(
    "li",
    { key: player, "data-player": player },
    h(
      "div",
      { class: "occupant" },
      h("div", { class: "who" }, nameplate(racer), about && h("small", { class: "detail" }, about)),
      readiness(racer),
    ),
    h(
      "div",
      { class: "controls" },
      mine && iconButton("pencil", t("rename.open"), () => openRename(ctx.connection)),
      managed &&
        !bot &&
        racer.status !== NEXT_RACE &&
        iconButton("crown", t("roster.promote", { name }), () => promote(ctx, racer)),
      managed && !mustStay && iconButton("close", t("roster.remove", { name }), () => remove(ctx, racer)),
    ),
  );
}

/** Seated first, so that everyone keeps their colour. @param {RoomContext} ctx @param {Room} room */
function everyone({ connection }, { players, waiting }) {
  const latecomers = waiting.map((each) => ({ ...each, status: NEXT_RACE, home: 0 }));
  return racersOf([...players, ...latecomers], connection.player).filter(({ left }) => !left);
}

/** @param {RoomContext} ctx @param {Room} room @param {string} label @param {Racer[]} racers */
const list = (ctx, room, label, racers) =>
  h(
    "ul",
    { class: "roster", "aria-label": label },
    racers.map((racer) => seat(ctx, room, racer)),
  );

/** @param {RoomContext} ctx @param {Room} room */
export const roster = (ctx, room) => list(ctx, room, t("room.players"), everyone(ctx, room));

/** Those who wait for the next race, if any do, for a screen that has no roster. @param {RoomContext} ctx */
export function waitingPanel(ctx) {
  const room = ctx.rooms.current;
  if (!room?.waiting.length) return null;
  const title = t("roster.waiting");
  const waiting = everyone(ctx, room).filter(({ status }) => status === NEXT_RACE);
  return h(
    "section",
    { class: "panel stack players" },
    h("h2", null, title),
    list(ctx, room, title, waiting),
  );
}

/** "3 seated · 1 watching". @param {Pick<Room, "players" | "watchers">} room */
export const headcount = ({ players, watchers }) =>
  facts(t("room.seated", { count: players.length }), watchers && t("room.watching", { count: watchers }));
