/** /me: the player's own page. */

import { formatNumber, t } from "../../i18n/index.js";
import { after } from "../../lib/timers.js";
import { isAtRisk } from "../../race/keep-offer.js";
import { usualVariant } from "../../race/usual-game.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { openRename } from "../../ui/names.js";
import { showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { clubsPanel } from "../daily/clubs.js";
import { monthOf } from "../daily/dates.js";
import { followProfile } from "../daily/profile.js";
import { createProgress } from "../progress/section.js";
import { dataPanel } from "./account.js";
import { calendar } from "./calendar.js";
import { devicesPanel } from "./devices.js";
import { bestTimesPanel, recentPanel } from "./history.js";
import { isSecured, keepingPanel } from "./keeping.js";
import { openSignIn } from "./sign-in.js";

useStyles(import.meta.resolve("./player.css"));

/** @import { Account, Profile } from "../../net/protocol.js" */

const RETRY_MS = 2000;

/** @param {import("../../ui/page.js").PageContext} ctx @param {Profile} profile */
const heading = (ctx, profile) =>
  h(
    "div",
    { class: "page-title row spread" },
    h(
      "div",
      null,
      h("p", { class: "eyebrow" }, t("player.title")),
      h("h1", null, h("bdi", null, ctx.connection.name)),
    ),
    h(
      "div",
      { class: "row" },
      button(t("player.rename"), () => openRename(ctx.connection), { kind: "small", icon: "pencil" }),
      button(t("signIn.title"), () => openSignIn(ctx, isAtRisk(profile)), { kind: "small" }),
    ),
  );

/** @param {string} key @param {...import("../../ui/render.js").Child} stacks */
const columns = (key, ...stacks) =>
  h(
    "div",
    { key, class: "columns" },
    stacks.map((panels) => h("div", { class: "stack" }, panels)),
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
  /** `month` is the calendar's, once the player has turned it. @type {{ profile: Profile | null, account: Account | null, month: string | null, allRaces: boolean }} */
  const state = { profile: null, account: null, month: null, allRaces: false };
  /** Whether the offer to keep the player comes first. It stays where it was first shown. @type {boolean | undefined} */
  let keepingLeads;
  /** @type {HTMLElement | undefined} */
  let progress;

  /** @param {Partial<typeof state>} changes */
  function update(changes) {
    const { profile, account, month, allRaces } = Object.assign(state, changes);
    if (!profile || !account) return showWaiting(root, t("player.title"));
    const days = calendar(profile, {
      month: month ?? monthOf(profile.today),
      variant: usualVariant(connection.variants).id,
      onTurn: (month) => update({ month }),
    });
    const recent = recentPanel(connection, profile, {
      expanded: allRaces,
      onExpand: () => update({ allRaces: true }),
    });
    const accountCtx = { ...ctx, refresh };
    const keeping = keepingPanel(accountCtx, account);
    keepingLeads ??= isAtRisk(profile);
    profile.secured = isSecured(account);
    progress ??= createProgress(ctx, profile.recent[0]?.variant ?? usualVariant(connection.variants).id);
    showPage(
      root,
      { title: t("player.title") },
      heading(ctx, profile),
      keepingLeads && keeping,
      columns(
        "play",
        [dailiesPanel(profile, days), clubsPanel(ctx, profile.leagues)],
        [recent, bestTimesPanel(connection, profile.best)],
      ),
      progress,
      columns(
        "account",
        [!keepingLeads && keeping, dataPanel(accountCtx)],
        [devicesPanel(accountCtx, account)],
      ),
    );
  }

  function refresh() {
    connection.request({ type: "account" }, { signal }).then(
      (account) => update({ account }),
      () => after(RETRY_MS, refresh, signal),
    );
  }

  /** @param {Profile} profile */
  function onProfile(profile) {
    update({ profile });
    refresh();
  }

  followProfile(ctx, onProfile, { entries: true });
  connection.on("renamed", () => update({}), signal);
  update({});
}
