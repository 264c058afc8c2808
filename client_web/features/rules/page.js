/** /rules and /rules/<variant>: the illustrated rules of each game. */

import { gameName, t } from "../../i18n/index.js";
import { worksOffline } from "../../race/offline-game.js";
import { homeChoice } from "../../race/usual-game.js";
import { rulesSheet } from "../../table/rules/sheet.js";
import { useStyles } from "../../ui/loading.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { loadDeals } from "../offline/deals.js";

useStyles(import.meta.resolve("../../table/rules/rules.css"));

/** @import { Variant } from "../../net/protocol.js" */

/** @param {Variant[]} variants none until the server has said which it has @param {string} [chosen] */
async function rulesPage(variants, chosen) {
  const shown = variants.find(({ id }) => id === (chosen ?? homeChoice())) ?? variants.at(0);
  const sheet = shown && (await rulesSheet(shown).catch(() => t("notLoaded.text")));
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
    sheet && h("article", { class: "panel" }, sheet),
  ];
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, { connection, params, signal }) {
  /** @type {Variant[]} */
  let stored = [];
  async function draw() {
    const content = await rulesPage(
      connection.variants.length ? connection.variants : stored,
      params.variant,
    );
    if (!signal.aborted) showPage(root, { title: t("rules.title"), width: "narrow" }, content);
  }
  connection.on("welcome", draw, signal);
  // With no network the server never lists its games, but the offline deals do.
  if (worksOffline() && !connection.variants.length)
    loadDeals().then((stocks) => {
      stored = stocks?.map(({ variant }) => variant) ?? [];
      draw();
    });
  return draw();
}
