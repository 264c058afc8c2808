/** The unrated races that a player can have at once. */

import { facts, isolate, t } from "../../i18n/index.js";
import { raceBot } from "../../race/quick-play.js";
import { formatRating } from "../../race/ratings.js";
import { icon } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { Offer, OfferedGhost } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

const COUNTDOWN_SECONDS = 3;

/** @param {PageContext} ctx @param {string} variant @param {OfferedGhost} ghost */
async function raceGhost({ connection, rooms, navigate, signal }, variant, { race, player }) {
  // With a time limit the race ends even if it is abandoned, and its deal is then not offered again.
  const settings = { countdown: COUNTDOWN_SECONDS, time_limit: connection.variant(variant).time_limit };
  const { code } = await rooms.enter(
    { type: "create", variant, ghost: { race, player }, ...settings },
    signal,
  );
  navigate(`/r/${code}`);
}

/**
 * @param {PageContext} page @param {Offer} offer
 * @param {{ disabled: boolean, take: (start: () => Promise<void>) => void }} options
 */
export function offerPanel(page, { variant, ghost, bot }, { disabled, take }) {
  /** Back from the race must not lead into the queue again. @type {PageContext} */
  const ctx = { ...page, navigate: (url) => page.navigate(url, { replace: true }) };
  /** @param {"ghost" | "bot"} kind @param {string} label @param {string} detail @param {() => Promise<void>} start */
  const choice = (kind, label, detail, start) =>
    h(
      "button",
      { key: kind, type: "button", class: "button offered", disabled, onclick: () => take(start) },
      icon(kind),
      h("span", null, label, h("small", { class: "detail" }, facts(t("find.unrated"), detail))),
    );
  return h(
    "section",
    { key: "offer", class: "panel stack message aside" },
    h("h2", null, t("find.offer.title")),
    h("p", { class: "small muted" }, t("find.offer.text")),
    ghost &&
      choice(
        "ghost",
        t("find.ghost", { name: isolate(ghost.name) }),
        t("find.ghost.detail", { rating: formatRating(ghost.rating) }),
        () => raceGhost(ctx, variant, ghost),
      ),
    choice("bot", t("home.raceBot"), t(`lobby.bot.${bot}`), () =>
      raceBot(ctx, variant, { level: bot, grade: "contest" }),
    ),
  );
}
