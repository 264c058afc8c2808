/** /l/<code>: a league's leaderboards and members. It is also the link that invites to it. */

import { facts, isolate, t } from "../../i18n/index.js";
import { openLink } from "../../race/links.js";
import { button, linkButton } from "../../ui/buttons.js";
import { toast } from "../../ui/dialog.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { DailyView } from "../daily/view.js";
import { isMember, membersPanel } from "./members.js";

/** @import { LeagueDetails } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** Joins the league, or for a member, hands out its link. @param {PageContext} ctx @param {LeagueDetails} league */
function mainAction(ctx, league) {
  const { connection } = ctx;
  const { code, members } = league;
  if (isMember(league, connection.player)) {
    const link = { path: `/l/${code}`, title: t("league.link"), text: t("league.link.text") };
    return button(t("league.invite"), () => openLink(ctx, link), {
      kind: members.length === 1 ? "primary" : "",
      icon: "people",
    });
  }
  const join = () => connection.request({ type: "join_league", code }).catch(({ message }) => toast(message));
  return button(t("league.join"), join, { kind: "primary", icon: "people" });
}

/** @param {PageContext} ctx @param {LeagueDetails} league @param {boolean} removed whether the owner removed the viewer */
function heading(ctx, league, removed) {
  const about = facts(t("league.label"), t("league.size", { count: league.members.length }));
  const title = h(
    "div",
    null,
    h("p", { class: "eyebrow" }, about),
    h("h1", null, h("bdi", null, league.name)),
  );
  return h(
    "div",
    { class: "page-title row spread" },
    title,
    removed ? h("p", { class: "note", role: "alert" }, t("league.removed")) : mainAction(ctx, league),
  );
}

/** @param {HTMLElement} root @param {import("../../net/refusal.js").Refusal} refusal */
function showRefusal(root, { code, message }) {
  const toDaily = linkButton(t("home.daily"), "/daily", { kind: "primary" });
  if (code === "not_found") showMessage(root, t("league.unknown.title"), t("league.unknown.text"), toDaily);
  else showMessage(root, t("league.failed"), message, toDaily);
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal } = ctx;
  showWaiting(root, t("league.opening"));
  await connection.welcomed;

  // The leaderboards end with the league, which can be before the page does.
  const whileItExists = new AbortController();
  signal.addEventListener("abort", () => whileItExists.abort());
  /** @type {{ league: LeagueDetails, removed: boolean, daily: DailyView } | null} */
  let state = null;

  function draw() {
    if (!state) return;
    const { league, removed, daily } = state;
    showPage(
      root,
      { title: isolate(league.name) },
      daily.view(heading(ctx, league, removed), membersPanel(ctx, league), league.name),
    );
  }

  connection.follow(
    { type: "follow_league", code: params.code },
    {
      signal,
      onUpdate({ league, removed }) {
        state = {
          league,
          removed: Boolean(removed),
          daily: state?.daily ?? new DailyView({ ...ctx, signal: whileItExists.signal }, draw, league.code),
        };
        draw();
      },
      onRefusal(refusal) {
        whileItExists.abort();
        showRefusal(root, refusal);
      },
    },
  );
}
