/** /rules and /rules/<variant>: the illustrated rules of each game. */

import { gameName, t } from "../../i18n/index.js";
import { worksOffline } from "../../race/offline-game.js";
import { rulesContent } from "../../table/rules-page.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { loadDeals } from "../offline/deals.js";

/** @import { Variant } from "../../net/protocol.js" */

/** @param {Variant[]} variants none until the server has said which it has @param {string} [chosen] */
function rulesPage(variants, chosen) {
  const shown = variants.find(({ id }) => id === chosen) ?? variants.at(0);
  const tabs = variants.map((variant) =>
    h(
      "a",
      { href: `/rules/${variant.id}`, "aria-current": variant === shown ? "page" : null },
      gameName(variant),
    ),
  );
  return [
    h("h1", null, t("rules.heading")),
    shown && h("nav", { class: "segmented all-games", "aria-label": t("rules.games") }, tabs),
    shown && h("article", { class: "panel" }, rulesContent(shown)),
  ];
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, { connection, params, signal }) {
  /** @type {Variant[]} */
  let stored = [];
  const draw = () =>
    showPage(
      root,
      { title: t("rules.title"), width: "narrow" },
      rulesPage(connection.variants.length ? connection.variants : stored, params.variant),
    );
  connection.on("welcome", draw, signal);
  draw();
  // With no network the server never lists its games, but the offline deals do.
  if (worksOffline() && !connection.variants.length)
    loadDeals().then((stocks) => {
      stored = stocks?.map(({ variant }) => variant) ?? [];
      draw();
    });
}
