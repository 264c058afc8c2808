/** The lobby as spectators see it: who is in, what they will play, and how the last race went. */

import { t } from "../../i18n/index.js";
import { openWatchLink } from "../../race/links.js";
import { LatestResult, latestResultPanel } from "../../race/past-races.js";
import { headcount, roster } from "../../race/roster.js";
import { followRace } from "../../race/screens.js";
import { settingsPanel } from "../../race/settings.js";
import { button } from "../../ui/buttons.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { seatOffer } from "./seat.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { WatchContext } from "./page.js" */

/** @param {string} title @param {Child} aside @param {Child} content */
const panel = (title, aside, content) =>
  h(
    "section",
    { class: "panel stack players" },
    h("div", { class: "panel-head" }, h("h2", null, title), aside),
    content,
  );

/** @param {WatchContext} ctx @param {Room} room @param {LatestResult} latest */
function waitingRoom(ctx, room, latest) {
  const { round, players, watchers } = room;
  const intro = h(
    "section",
    { class: "verdict stack waiting-room" },
    h("p", { class: "eyebrow" }, t("watch.youAreWatching")),
    h("h1", null, round > 1 ? t("watch.nextRace", { round }) : t("watch.notStarted")),
    h("p", null, t("watch.boardsToCome")),
    h(
      "div",
      { class: "row" },
      seatOffer(ctx, room),
      button(t("links.watch"), () => openWatchLink(ctx, room), { kind: "small", icon: "qr" }),
    ),
  );
  const count = h("span", { class: "small muted" }, headcount({ players, watchers: Math.max(1, watchers) }));
  const people = h(
    "div",
    { class: "stack" },
    latestResultPanel(ctx, room, latest),
    panel(t("room.players"), count, roster(ctx, room)),
    h("div", { class: "panel" }, ctx.chat),
  );
  return [intro, h("div", { class: "columns" }, people, settingsPanel(ctx, room))];
}

/** @type {import("../../race/screens.js").Screen<WatchContext>} */
export function showWaitingRoom(root, ctx, first) {
  const latest = new LatestResult(ctx, () => redraw());
  const redraw = followRace(ctx, first, (room) =>
    showPage(root, { title: t("watch.title") }, waitingRoom(ctx, room, latest)),
  );
  ctx.access.on("change", redraw, ctx.signal);
}
