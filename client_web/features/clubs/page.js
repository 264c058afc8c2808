/** /l/<code>: a club's tournaments, season, daily leaderboards and members. It is also the link that invites to it. */

import { facts, isolate, t } from "../../i18n/index.js";
import { Refusal } from "../../net/refusal.js";
import { openLink } from "../../race/links.js";
import { button, iconButton, linkButton } from "../../ui/buttons.js";
import { toast } from "../../ui/dialog.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { carryOut } from "../../ui/requests.js";
import { DailyView } from "../daily/view.js";
import { tournamentsPanel } from "../tournaments/list.js";
import { applicantsPanel, isModerator, membersPanel } from "./members.js";
import { SeasonPanel } from "./seasons.js";
import { openClubSettings } from "./settings.js";

/** @import { ClubUpdate } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** @param {PageContext} ctx @param {string} code */
async function enterRoom({ rooms, navigate, signal }, code) {
  try {
    navigate(`/r/${(await rooms.enter({ type: "club_room", code }, signal)).code}`);
  } catch (error) {
    if (error instanceof Refusal) toast(error.message);
    else if (!signal.aborted) throw error;
  }
}

/** @param {PageContext} ctx @param {ClubUpdate} update @param {() => void} onSettings */
function actions(ctx, { club: { code, members, approval }, you }, onSettings) {
  if (you.removed) return h("p", { class: "note", role: "alert" }, t("club.removed"));
  if (you.applied)
    return [
      h("p", { class: "note", role: "status" }, t("error.awaiting_approval")),
      button(t("club.unapply"), () => carryOut(ctx, { type: "leave_league", code }), { kind: "quiet small" }),
    ];
  if (!you.role)
    return button(
      t(approval ? "club.apply" : "club.join"),
      () => carryOut(ctx, { type: "join_league", code }),
      {
        kind: "primary",
        icon: "people",
      },
    );
  const link = { path: `/l/${code}`, title: t("club.link"), text: t("club.link.text") };
  const isAlone = members.length === 1;
  return [
    button(t("club.room"), () => enterRoom(ctx, code), { kind: isAlone ? "" : "primary", icon: "cards" }),
    button(t("club.invite"), () => openLink(ctx, link), { kind: isAlone ? "primary" : "", icon: "people" }),
    you.role === "owner" && iconButton("sliders", t("club.settings"), onSettings),
  ];
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {ClubUpdate} first @returns {(update: ClubUpdate) => void} */
function showClub(root, ctx, first) {
  let latest = first;
  /** @type {import("../../ui/dialog.js").Dialog | undefined} */
  let settings;
  const daily = new DailyView(ctx, draw, first.club.code);
  const season = new SeasonPanel(ctx, draw);

  function draw() {
    if (ctx.signal.aborted) return;
    const { club, you } = latest;
    const about = facts(t("club.label"), t("club.size", { count: club.members.length }));
    const onSettings = () => {
      settings = openClubSettings(ctx, () => latest);
    };
    const title = h(
      "div",
      { class: "page-title row spread" },
      h("div", null, h("p", { class: "eyebrow" }, about), h("h1", null, h("bdi", null, club.name))),
      h("div", { class: "row" }, actions(ctx, latest, onSettings)),
    );
    const mayPlan = isModerator(you);
    const events = [
      (mayPlan || club.tournaments.length > 0) &&
        tournamentsPanel(ctx, club.tournaments, { mayPlan, club: club.code }),
      season.view(latest),
    ];
    const heading = [
      title,
      applicantsPanel(ctx, latest),
      events.some(Boolean) && [
        h("div", { class: "columns" }, events),
        h("h2", { class: "page-title" }, t("home.daily")),
      ],
    ];
    showPage(root, { title: isolate(club.name) }, daily.view(heading, membersPanel(ctx, latest), club.name));
    settings?.redraw();
  }

  return (update) => {
    latest = update;
    if (update.you.role) ctx.attendance.addIfEntered(update.club.tournaments);
    draw();
  };
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal } = ctx;
  showWaiting(root, t("club.opening"));
  await connection.welcomed;
  // The leaderboards end with the club, which can be before the page does.
  const whileItExists = new AbortController();
  signal.addEventListener("abort", () => whileItExists.abort());
  /** @type {((update: ClubUpdate) => void) | undefined} */
  let show;
  connection.follow(
    { type: "follow_club", code: params.code },
    {
      signal,
      onUpdate(update) {
        show ??= showClub(root, { ...ctx, signal: whileItExists.signal }, update);
        show(update);
      },
      onRefusal({ code, message }) {
        whileItExists.abort();
        const back = linkButton(t("home.clubs"), "/clubs", { kind: "primary" });
        if (code === "not_found") showMessage(root, t("club.unknown.title"), t("club.unknown.text"), back);
        else showMessage(root, t("club.failed"), message, back);
      },
    },
  );
}
