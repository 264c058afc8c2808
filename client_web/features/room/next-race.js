/** What a latecomer sees while they wait for the next race. */

import { t } from "../../i18n/index.js";
import { leave } from "../../race/actions.js";
import { racersOf } from "../../race/racers.js";
import { followRace } from "../../race/screens.js";
import { createTrack } from "../../race/track.js";
import { button, linkButton } from "../../ui/buttons.js";
import { messagePanel, showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";

/** @type {import("../../race/screens.js").Screen} */
export function showNextRace(root, ctx, first) {
  const track = createTrack({ variant: ctx.connection.variant(first.variant) });
  const title = t("nextRace.title");
  followRace(ctx, first, ({ code, players, settings }) => {
    const message = messagePanel(
      title,
      t("nextRace.text"),
      settings.spectators !== "off" && linkButton(t("nextRace.watch"), `/w/${code}`, { kind: "primary" }),
      button(t("room.leave"), () => leave(ctx)),
    );
    showPage(root, { title }, message, h("div", { class: "stack message aside" }, track.element, ctx.chat));
    track.update(racersOf(players));
  });
}
