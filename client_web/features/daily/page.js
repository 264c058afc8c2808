/** /daily, /daily/<variant> and /daily/<variant>/<day or month>. */

import { h } from "../../legacy/dom.js";
import { frame, waitingPage } from "../../legacy/frame.js";
import { setText } from "../../legacy/live.js";
import { dayAt, dayName } from "./dates.js";
import { leaguesPanel } from "./leagues.js";
import { dailyView } from "./view.js";

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, signal } = ctx;
  waitingPage(root, "Daily challenge");
  await connection.welcomed;
  if (signal.aborted) return;

  const about = h("p", { class: "eyebrow" }, dayName(dayAt(connection.now())));
  const leagues = leaguesPanel(ctx);
  const view = dailyView(ctx, {
    path: "/daily",
    routes: "/api/daily",
    panels: [leagues.element],
    onProfile: leagues.update,
    onBoard({ date, grade }) {
      const today = dayAt(connection.now());
      if (date === today) setText(about, `${dayName(today)} · ${grade}`);
    },
  });
  const heading = h("div", { class: "page-title" }, about, h("h1", null, "Daily challenge"));
  frame(root, { title: "Daily challenge" }, h("div", { class: "daily" }, heading, view));
}
