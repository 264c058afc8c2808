/** What a racer sees when their own run has ended and others are still playing. */

import { formatTime, ordinal, t } from "../i18n/index.js";
import { button, linkButton } from "../ui/buttons.js";
import { nameInText } from "../ui/names.js";
import { h } from "../ui/render.js";
import { leave } from "./actions.js";
import { patronPath } from "./links.js";

/** @import { Player, Room } from "../net/protocol.js" */

/** Whoever is still playing can only win later, so a winner's rank is final. @param {Player} me */
function headline({ status, time_ms, best, rank }) {
  if (status !== "won") return t(status === "lost" ? "runOver.lost" : "runOver.finished", { count: best });
  if (!time_ms || !rank) return t("runOver.home");
  const time = formatTime(time_ms);
  return rank > 1 ? t("runOver.placed", { place: ordinal(rank), time }) : t("runOver.won", { time });
}

/** A rank in one room says nothing of the round, which may have others. @param {Room} room @param {Player} me */
const roundGoesOn = ({ patron }, me) =>
  h(
    "section",
    { class: "run-over panel" },
    h(
      "div",
      { role: "status" },
      h("h2", null, headline({ ...me, rank: null })),
      h("p", { class: "small muted" }, t("runOver.round")),
    ),
    h(
      "div",
      { class: "row" },
      linkButton(t("runOver.toTournament"), patronPath(patron) ?? "/", { kind: "primary" }),
    ),
  );

/** Nothing while the viewer is still playing, or once nobody is. @param {import("./screens.js").RoomContext} ctx @param {Room} room */
export function runOver(ctx, room) {
  const me = room.players.find(({ player }) => player === ctx.connection.player);
  const playing = room.players.filter(({ status }) => status === "playing");
  if (!me || me.status === "playing") return null;
  if (room.kind === "round") return roundGoesOn(room, me);
  if (!playing.length) return null;

  const onlyBots = playing.every(({ bot }) => bot);
  const isFair = !room.settings.rated || me.status === "won" || playing.every(({ connected }) => !connected);
  const canCallTime = room.host === me.player && isFair && (onlyBots || !room.time_called);
  const canWatch = room.settings.spectators !== "off" && !room.boards;
  const others =
    playing.length === 1
      ? t("runOver.onePlaying", { name: nameInText(playing[0]) })
      : t("runOver.manyPlaying", { count: playing.length });
  const callTime = () => ctx.command({ type: "call_time", race: room.race });
  return h(
    "section",
    { class: "run-over panel" },
    h(
      "div",
      { role: "status" },
      h("h2", null, headline(me)),
      h("p", { class: "small muted" }, others, canCallTime && !onlyBots && [" ", t("runOver.callTime.text")]),
    ),
    h(
      "div",
      { class: "row" },
      canWatch && linkButton(t("room.watch"), `/w/${room.code}`),
      canCallTime &&
        button(t(onlyBots ? "runOver.endRace" : "runOver.callTime"), callTime, { kind: "primary" }),
      room.kind === "match" && linkButton(t("find.another"), `/find/${room.variant}?after=${room.race}`),
      button(t("room.leave"), () => leave(ctx)),
    ),
  );
}
