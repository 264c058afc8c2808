/** A solo game during its pause. The table is gone, and the server sends no cards. */

import { facts, gameName, t } from "../../i18n/index.js";
import { createClock } from "../../race/clock.js";
import { dealLabel } from "../../race/labels.js";
import { announce, clearAnnouncements } from "../../ui/announce.js";
import { button } from "../../ui/buttons.js";
import { shortcutKey } from "../../ui/keys.js";
import { useStyles } from "../../ui/loading.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";

useStyles(import.meta.resolve("./race.css"));

/** @type {import("../../race/screens.js").Screen} */
export function showPaused(root, ctx, room) {
  const { connection, signal } = ctx;
  const title = t("pause.title");
  const resume = () => ctx.command({ type: "resume", race: room.race });

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (isPlain && shortcutKey(event) === "p" && !document.querySelector("dialog[open]")) resume();
  }

  showPage(
    root,
    { title },
    h(
      "section",
      { class: "panel stack message paused" },
      h("p", { class: "eyebrow" }, facts(gameName(connection.variant(room.variant)), dealLabel(room))),
      h("h1", null, title),
      createClock(ctx),
      h("p", { class: "muted" }, t("pause.text")),
      button(t("pause.resume"), resume, { kind: "primary large", icon: "play", "aria-keyshortcuts": "P" }),
      room.deal !== "known" && h("p", { class: "detail" }, t("pause.noBestTime")),
    ),
  );
  root.querySelector("main")?.querySelector("button")?.focus();
  document.addEventListener("keydown", onKey, { signal });
  clearAnnouncements(); // They name cards.
  announce(title);
}
