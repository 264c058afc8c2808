/** /me: the player's own page. */

import { formatNumber, t } from "../../i18n/index.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { openRename } from "../../ui/names.js";
import { showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { monthOf } from "../daily/dates.js";
import { leaguesPanel } from "../daily/leagues.js";
import { followProfile, usualVariant } from "../daily/profile.js";
import { accountPanel } from "./account.js";
import { calendar } from "./calendar.js";
import { bestTimesPanel, recentPanel } from "./history.js";

useStyles(import.meta.resolve("./player.css"));

/** @import { Profile } from "../../net/protocol.js" */

/** @param {import("../../net/connection.js").Connection} connection */
const heading = (connection) =>
  h(
    "div",
    { class: "page-title row spread" },
    h(
      "div",
      null,
      h("p", { class: "eyebrow" }, t("player.title")),
      h("h1", null, h("bdi", null, connection.name)),
    ),
    button(t("player.rename"), () => openRename(connection), { kind: "small", icon: "pencil" }),
  );

/** @param {Profile} profile @param {import("../../ui/render.js").Child} month */
function dailiesPanel({ streak, played, won, today }, month) {
  /** @param {string} label @param {number} count */
  const figure = (label, count) => h("div", null, h("dt", null, label), h("dd", null, formatNumber(count)));
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("player.dailies")),
      !played.includes(today) && linkButton(t("player.playToday"), "/daily", { kind: "primary small" }),
    ),
    h(
      "dl",
      { class: "figures" },
      figure(t("player.streak"), streak.current),
      figure(t("player.bestStreak"), streak.best),
      figure(t("player.played"), played.length),
      figure(t("player.won"), won.length),
    ),
    month,
  );
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const { connection, signal } = ctx;
  /** `month` is the calendar's, once the player has turned it. @type {{ profile: Profile | null, month: string | null, allRaces: boolean }} */
  const state = { profile: null, month: null, allRaces: false };

  /** @param {Partial<typeof state>} changes */
  function update(changes) {
    const { profile, month, allRaces } = Object.assign(state, changes);
    if (!profile) return showWaiting(root, t("player.title"));
    const days = calendar(profile, {
      month: month ?? monthOf(profile.today),
      variant: usualVariant(connection.variants).id,
      onTurn: (month) => update({ month }),
    });
    const recent = recentPanel(connection, profile, {
      expanded: allRaces,
      onExpand: () => update({ allRaces: true }),
    });
    const columns = [
      h("div", { class: "stack" }, dailiesPanel(profile, days), bestTimesPanel(connection, profile.best)),
      h("div", { class: "stack" }, recent, leaguesPanel(ctx, profile.leagues), accountPanel(ctx)),
    ];
    showPage(
      root,
      { title: t("player.title") },
      heading(connection),
      h("div", { class: "columns" }, columns),
    );
  }

  followProfile(ctx, (profile) => update({ profile }), { entries: true });
  connection.on("renamed", () => update({}), signal);
  update({});
}
