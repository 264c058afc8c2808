/** /clubs: the player's tournaments and clubs, and the way to start one. */

import { t } from "../../i18n/index.js";
import { useStyles } from "../../ui/loading.js";
import { showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { clubsPanel } from "../daily/clubs.js";
import { followProfile } from "../daily/profile.js";
import { tournamentsPanel } from "../tournaments/list.js";

useStyles(import.meta.resolve("../tournaments/tournaments.css"));

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const title = t("home.clubs");
  showWaiting(root, title);
  followProfile(ctx, ({ tournaments, leagues }) => {
    ctx.attendance.addIfEntered(tournaments);
    showPage(
      root,
      { title },
      h("div", { class: "page-title" }, h("h1", null, title)),
      h(
        "div",
        { class: "columns" },
        tournamentsPanel(ctx, tournaments, { mayPlan: true }),
        clubsPanel(ctx, leagues),
      ),
    );
  });
}
