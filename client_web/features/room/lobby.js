/** The lobby: the invite, who is in, the settings, and Ready. */

import { rich, t } from "../../i18n/index.js";
import { leave } from "../../race/actions.js";
import { BOT_LEVELS } from "../../race/labels.js";
import { openInviteLink, openWatchLink, patronPath } from "../../race/links.js";
import { headcount, roster } from "../../race/roster.js";
import { followRace } from "../../race/screens.js";
import { createSettingsDraft, settingsPanel } from "../../race/settings.js";
import { announce } from "../../ui/announce.js";
import { button, iconButton, linkButton } from "../../ui/buttons.js";
import { useStyles, withStyles } from "../../ui/loading.js";
import { createNamePrompt, nameInText } from "../../ui/names.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { copyButton, qrCode, shareUrl } from "../../ui/share.js";
import { sound } from "../../ui/sound.js";
import { createSeedField } from "./seed-field.js";
import { settingsForm } from "./settings-form.js";
import { createUnseenChat } from "./unseen-chat.js";

useStyles(import.meta.resolve("./lobby.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "../../race/screens.js" */

/** @param {RoomContext} ctx @param {Room} room */
function invitePanel(ctx, room) {
  const { code, settings } = room;
  const { url, warning } = shareUrl(ctx.connection, `/r/${code}`);
  const heading = rich("lobby.roomCode", {
    label: (words) => h("span", { class: "eyebrow" }, words),
    code: h("span", { class: "room-code" }, code),
  });
  const buttons = [
    copyButton(t("share.copyLink"), url, "primary"),
    !warning && iconButton("qr", t("lobby.qrCode"), () => openInviteLink(ctx, room)),
    settings.spectators !== "off" &&
      button(t("links.watch"), () => openWatchLink(ctx, room), { kind: "quiet small" }),
  ];
  return h(
    "section",
    { class: "panel invite", "aria-label": t("room.invite") },
    h(
      "div",
      { class: "stack" },
      h("h1", null, heading),
      h("p", { class: "invite-link" }, url),
      warning &&
        h("p", { class: "note" }, room.host === ctx.connection.player ? t("share.localOnly") : warning),
      settings.locked && h("p", { class: "note" }, t("lobby.locked")),
      h("div", { class: "row" }, buttons),
    ),
    !warning && qrCode(url),
  );
}

/** A club's members come by its page, so its room needs no invite. @param {RoomContext} ctx @param {Room} room */
const clubPanel = (ctx, room) =>
  h(
    "section",
    { class: "panel stack" },
    h("h1", null, t("club.room")),
    h("p", { class: "small muted" }, t("club.room.text")),
    h(
      "div",
      { class: "row" },
      linkButton(t("club.page"), patronPath(room.patron) ?? "/", { kind: "small" }),
      room.settings.spectators !== "off" &&
        button(t("links.watch"), () => openWatchLink(ctx, room), { kind: "quiet small" }),
    ),
  );

/** @param {RoomContext} ctx @param {Room} room */
function playersPanel(ctx, room) {
  const { round, host } = room;
  const bots = BOT_LEVELS.map((level) =>
    button(t(`lobby.bot.${level}`), () => ctx.command({ type: "add_bot", level }), {
      kind: "small",
      "aria-label": t(`lobby.bot.${level}.add`),
    }),
  );
  return h(
    "section",
    { class: "panel stack players" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, round > 1 ? t("race.number", { round }) : t("room.players")),
      room.settings.rated && h("span", { class: "badge accent" }, t("settings.rated")),
      h("span", { class: "small muted" }, headcount(room)),
    ),
    roster(ctx, room),
    host === ctx.connection.player &&
      !room.settings.rated &&
      h("div", { class: "row bots" }, h("span", { class: "small muted" }, t("lobby.addBot")), bots),
  );
}

/** Tells the two whom it concerns that the host's role has moved. @param {Room} room @param {string} me */
function hostMoved({ host, former_host, players }, me) {
  const heir = players.find(({ player }) => player === host);
  if (!former_host || former_host === host || !heir) return "";
  if (me === host) return t("lobby.hostMoved.toYou");
  return me === former_host ? t("lobby.hostMoved.fromYou", { name: nameInText(heir) }) : "";
}

/** What the race is waiting for. @param {Room} room @param {string} me */
function waitingFor({ players, starting, settings, patron }, me) {
  const late = players.filter(({ status }) => status !== "ready");
  if (starting || (players.length > 1 && !late.length)) return t("lobby.starting");
  if (players.length < 2 && patron) return t("lobby.alone.club");
  if (players.length < 2) return t(settings.rated ? "lobby.alone.rated" : "lobby.alone");
  if (late.some(({ player }) => player === me)) return t("lobby.waitingForYou");
  if (late.length === 1) return t("lobby.waitingForOne", { name: nameInText(late[0]) });
  return t("lobby.waitingForMany", { count: late.length });
}

/** @param {RoomContext} ctx @param {Room} room @param {RoomContext["command"]} command @param {HTMLElement} unseenChat */
function readyBar(ctx, room, command, unseenChat) {
  const { connection, rooms } = ctx;
  const ready = rooms.me?.status === "ready";
  return h(
    "div",
    { class: "ready-bar" },
    unseenChat,
    h("p", { class: "small", role: "status" }, waitingFor(room, connection.player)),
    h(
      "div",
      { class: "row" },
      button(t(ready ? "lobby.notReady" : "lobby.ready"), () => command({ type: "ready", ready: !ready }), {
        kind: ready ? "" : "primary",
      }),
      room.host === connection.player &&
        button(t("lobby.start"), () => command({ type: "start" }), {
          disabled: room.starting || (room.settings.rated && room.players.length < 2),
        }),
      button(t("room.leave"), () => leave(ctx), { kind: "quiet" }),
    ),
  );
}

/** @param {RoomContext} ctx @param {Room} first */
function announceArrivals(ctx, first) {
  let before = first.players;
  followRace(ctx, first, ({ players }) => {
    for (const arrival of players) {
      if (before.some((each) => each.player === arrival.player)) continue;
      announce(t("lobby.joined", { name: nameInText(arrival) }));
      sound("join");
    }
    before = players;
  });
}

/** @type {import("../../race/screens.js").Screen<import("../../race/screens.js").SeatContext>} */
export function showLobby(root, ctx, first) {
  const draft = createSettingsDraft(ctx, () => redraw());
  const seedField = createSeedField(draft, ctx.signal);
  const namePrompt = createNamePrompt(ctx);
  const unseenChat = createUnseenChat(ctx);
  /** @type {((room: Room) => import("../../ui/render.js").Child) | undefined} */
  let resultPanel;
  /** @type {typeof import("./grade-step.js").stepOffer | undefined} */
  let stepOffer;
  // Fetched apart, so that the first lobby, which an invite link opens, does not wait for it.
  if (first.results.length > 0)
    withStyles(import("../../race/past-races.js")).then(({ LatestResult, latestResultPanel }) => {
      const latest = new LatestResult(ctx, redraw);
      resultPanel = (room) => latestResultPanel(ctx, room, latest);
      redraw();
    }, console.warn);
  if (first.step)
    import("./grade-step.js").then((loaded) => {
      ({ stepOffer } = loaded);
      redraw();
    }, console.warn);
  /** A seed that is still being typed goes first. @type {RoomContext["command"]} */
  const afterSeed = (message) => {
    seedField.apply();
    return ctx.command(message);
  };
  const redraw = followRace(ctx, first, (room) => {
    const form = room.host === ctx.connection.player && settingsForm(ctx, room, draft, seedField);
    const news = hostMoved(room, ctx.connection.player);
    const columns = [
      h(
        "div",
        { class: "stack" },
        namePrompt && h("div", { class: "panel" }, namePrompt),
        room.patron ? clubPanel(ctx, room) : invitePanel(ctx, room),
        playersPanel(ctx, room),
        readyBar(ctx, room, afterSeed, unseenChat),
      ),
      h(
        "div",
        { class: "stack" },
        stepOffer?.(ctx, room),
        settingsPanel(ctx, room, form),
        h("div", { class: "panel" }, ctx.chat),
        resultPanel?.(room),
      ),
    ];
    showPage(
      root,
      { title: room.patron ? t("club.room") : t("room.title", { code: room.code }) },
      news && h("p", { class: "note", role: "alert" }, news),
      h("div", { class: "lobby columns" }, columns),
    );
  });
  announceArrivals(ctx, first);
}
