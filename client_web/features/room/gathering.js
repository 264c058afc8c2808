/** A room with no host, while it waits for its players or its deal. */

import { gameName, t } from "../../i18n/index.js";
import { leave } from "../../race/actions.js";
import { roundLabel } from "../../race/labels.js";
import { nameplate, racersOf } from "../../race/racers.js";
import { followRace } from "../../race/screens.js";
import { button } from "../../ui/buttons.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";

/** @type {import("../../race/screens.js").Screen} */
export function showGathering(root, ctx, first) {
  const { connection } = ctx;
  const title = roundLabel(first) || t("gathering.title");
  followRace(ctx, first, ({ players, variant, starting }) => {
    const names = racersOf(players, connection.player).map((racer) => nameplate(racer));
    const panel = h(
      "section",
      { class: "panel stack message" },
      h("p", { class: "eyebrow" }, gameName(connection.variant(variant))),
      h("h1", null, title),
      h("p", { class: "row" }, names),
      h("p", { class: "muted", role: "status" }, t(starting ? "deal.finding" : "gathering.waiting")),
      first.kind === "match" &&
        h(
          "div",
          { class: "row" },
          button(t("room.leave"), () => leave(ctx)),
        ),
    );
    showPage(root, { title }, panel);
  });
}
