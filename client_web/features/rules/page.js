/** The illustrated rules of each game. */

import { h } from "../../ui/render.js";
import { frame } from "../../ui/page.js";
import { rulesContent } from "../../table/rules-page.js";

/** @param {HTMLElement} root @param {import("../../app/router.js").PageContext} ctx */
export async function mount(root, { connection, params, signal }) {
  const main = frame(root, { title: "Rules", width: "narrow" }, h("h1", null, "How to play"));
  await connection.welcomed;
  if (signal.aborted) return;
  const { variants } = connection;
  const shown = variants.find(({ id }) => id === params.variant) ?? variants[0];
  const tabs = variants.map(({ id, name }) =>
    h("a", { href: `/rules/${id}`, "aria-current": id === shown.id ? "page" : null }, name),
  );
  main.append(
    h("nav", { class: "segmented", "aria-label": "Games" }, tabs),
    h("article", { class: "panel" }, rulesContent(shown)),
  );
}
