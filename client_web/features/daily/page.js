/** /daily, /daily/<variant> and /daily/<variant>/<day or month>. */

import { facts, t } from "../../i18n/index.js";
import { showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { clubsPanel } from "./clubs.js";
import { dayName } from "./dates.js";
import { DailyView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export async function mount(root, ctx) {
  const title = t("home.daily");
  showWaiting(root, title);
  await ctx.connection.welcomed;
  if (ctx.signal.aborted) return;

  const daily = new DailyView(ctx, draw);
  function draw() {
    const grade = daily.todaysLeaderboard?.grade;
    const about = facts(dayName(daily.today), grade && t(`settings.grade.${grade}`));
    const heading = h(
      "div",
      { class: "page-title" },
      h("p", { class: "eyebrow" }, about),
      h("h1", null, title),
    );
    showPage(root, { title }, daily.view(heading, clubsPanel(ctx, daily.profile?.leagues ?? [])));
  }
  draw();
}
