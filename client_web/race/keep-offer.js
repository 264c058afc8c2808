/** The offer of a recovery code, for a player who has something to lose. */

import { t } from "../i18n/index.js";
import { linkButton } from "../ui/buttons.js";
import { h } from "../ui/render.js";

/** @param {import("../net/protocol.js").Profile} profile */
export const isAtRisk = ({ secured, streak, best, leagues, ratings }) =>
  !secured && (streak.best >= 2 || best.length + leagues.length + Object.keys(ratings).length > 0);

export const keepOffer = () =>
  h(
    "section",
    { key: "keep", class: "panel stack" },
    h("p", null, t("keep.offer")),
    h("div", { class: "row" }, linkButton(t("keep.title"), "/me")),
  );
