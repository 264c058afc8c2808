/** Showing a player's name, and changing your own. */

import { t } from "../i18n/index.js";
import { openDialog } from "./dialog.js";
import { problemLine, textForm } from "./fields.js";
import { h } from "./render.js";

const LONGEST_NAME = 32;

/** A name that is cut short if it must be, but never loses the "(2)" that tells it from another. @param {string} name */
export function playerName(name) {
  const [, stem, suffix] = /^(.*?)( \(\d+\))?$/s.exec(name) ?? [];
  return h("span", { class: "whole-name", title: name }, h("bdi", { class: "name" }, stem), suffix);
}

/** @param {import("../net/connection.js").Connection} connection */
export function openRename(connection) {
  let problem = "";

  /** @param {string} text */
  function refuse(text) {
    problem = text;
    dialog.redraw();
  }

  /** @param {string} name */
  function save(name) {
    if (!name.trim()) return refuse(t("rename.blank"));
    connection.request({ type: "rename", name }).then(dialog.close, ({ message }) => refuse(message));
  }

  const input = h("input", {
    class: "input",
    defaultValue: connection.name,
    required: true,
    maxlength: LONGEST_NAME,
    dir: "auto",
    autocomplete: "nickname",
    autofocus: true,
    onmount: (field) => field.select(),
  });
  const dialog = openDialog(t("rename.title"), () =>
    textForm(
      "stack",
      save,
      h("label", { class: "field" }, t("rename.label"), input),
      problemLine(problem),
      h("button", { class: "button primary" }, t("rename.save")),
    ),
  );
}
