/** The end of practice from a position. There is nobody to rank, so it only leads on. */

import { packSize } from "../../games/cards.js";
import { facts, gameName, t } from "../../i18n/index.js";
import { dealLabel } from "../../race/labels.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";

/**
 * @param {HTMLElement} root @param {import("../../race/screens.js").SeatContext} ctx
 * @param {import("../../net/protocol.js").Room} room @param {import("../../net/protocol.js").PracticeOrigin} origin
 */
export function showPracticeResults(root, { connection, playAgain }, room, origin) {
  const variant = connection.variant(room.variant);
  const [{ player, status, home, moves }] = room.players;
  const outcome = status === "won" ? "won" : "over";
  const title = t(`position.${outcome}`);
  const text = t(`position.${outcome}.text`, { home, total: packSize(variant), count: moves - origin.moves });
  showPage(
    root,
    { title },
    h(
      "section",
      { class: "panel stack message" },
      h("p", { class: "eyebrow" }, facts(gameName(variant), dealLabel(room))),
      h("h1", null, title),
      h("p", null, text),
      button(t("position.again"), () => playAgain(true), { kind: "primary large", icon: "repeat" }),
      h(
        "div",
        { class: "row" },
        linkButton(
          t("position.backToReview"),
          `/review/${origin.race}/${origin.player}?move=${origin.moves + 1}`,
          { kind: "small" },
        ),
        linkButton(t("position.reviewThis"), `/review/${room.race}/${player}`, { kind: "small" }),
      ),
      h("p", { class: "detail" }, t("position.unranked")),
    ),
  );
  announce(`${title} ${text}`);
}
