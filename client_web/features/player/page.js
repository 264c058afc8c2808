/** /me: the player's own page. */

import { h } from "../../legacy/dom.js";
import { frame, link, waitingPage } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { setText } from "../../legacy/live.js";
import { openRename } from "../../legacy/rename.js";
import { useStyles } from "../../ui/loading.js";
import { followProfile } from "../daily/follow.js";
import { leaguesPanel } from "../daily/leagues.js";
import { usualVariant } from "../daily/view.js";
import { accountPanel } from "./account.js";
import { createCalendar } from "./calendar.js";
import { bestTimesPanel, recentPanel } from "./history.js";

useStyles(import.meta.resolve("./player.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Profile } from "../daily/documents.js" */

/** @param {PageContext} ctx */
function streakPanel({ connection }) {
  const figures = h("dl", { class: "figures" });
  const calendar = createCalendar(usualVariant(connection).id);
  const play = link("Play today's", "/daily", "primary small");
  const heading = h("div", { class: "panel-head" }, h("h2", null, "Dailies"), play);
  return {
    element: h("section", { class: "panel stack" }, heading, figures, calendar.element),
    /** @param {Profile} profile */
    update(profile) {
      const { streak, played, won, today } = profile;
      const counts = {
        Streak: streak.current,
        "Best streak": streak.best,
        Played: played.length,
        Won: won.length,
      };
      figures.replaceChildren(
        ...Object.entries(counts).map(([label, count]) =>
          h("div", null, h("dt", null, label), h("dd", null, count)),
        ),
      );
      play.hidden = played.includes(today);
      calendar.update(profile);
    },
  };
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, signal } = ctx;
  waitingPage(root, "Your page");
  await connection.welcomed;
  if (signal.aborted) return;

  const name = h("bdi", null, connection.name);
  for (const type of /** @type {const} */ (["welcome", "renamed"]))
    connection.on(type, () => setText(name, connection.name), signal);
  const heading = h(
    "div",
    { class: "page-title row spread" },
    h("div", null, h("p", { class: "eyebrow" }, "Your page"), h("h1", null, name)),
    button("Change name", () => openRename(connection), { kind: "small", icon: "pencil" }),
  );
  const panels = [streakPanel(ctx), bestTimesPanel(connection), recentPanel(connection), leaguesPanel(ctx)];
  const elements = [...panels.map(({ element }) => element), accountPanel(ctx)];
  const columns = [elements.slice(0, 2), elements.slice(2)].map((some) => h("div", { class: "stack" }, some));

  followProfile(ctx, (profile) => {
    for (const panel of panels) panel.update(profile);
    if (!heading.isConnected)
      frame(root, { title: "Your page" }, heading, h("div", { class: "columns" }, columns));
  });
}
