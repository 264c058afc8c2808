/** Showing a player's name, and changing your own. */

import { isolate, t } from "../i18n/index.js";
import { identity } from "../net/identity.js";
import { openDialog } from "./dialog.js";
import { problemLine, textForm } from "./fields.js";
import { element, h, render } from "./render.js";

/** @import { Connection } from "../net/connection.js" */
/** @import { Props } from "./render.js" */

/**
 * A name that is cut short if it must be, but never loses the "(2)" that tells it from another, or a program's badge.
 * @param {string} name @param {boolean} [program]
 */
export function playerName(name, program) {
  const [, stem, suffix] = /^(.*?)( \(\d+\))?$/s.exec(name) ?? [];
  const badge = program && h("span", { class: "badge program" }, t("racer.program"));
  return h("span", { class: "whole-name", title: name }, h("bdi", { class: "name" }, stem), suffix, badge);
}

/** The same, for a sentence that is plain text. @param {{ name: string, program?: boolean }} player */
export const nameInText = ({ name, program }) =>
  program ? t("racer.programNamed", { name: isolate(name) }) : isolate(name);

/** A box for a name. It has no `maxlength`, which counts code units and would cut many scripts short. @param {Props} props */
export const nameInput = (props) =>
  h("input", { class: "input", dir: "auto", autocomplete: "nickname", ...props });

/** @param {Connection} connection @param {string} name @returns {Promise<string>} why not, or "" once it is done or in the outbox */
async function rename(connection, name) {
  if (!name.trim()) return t("rename.blank");
  if (!connection.player) return t("connection.notNow");
  return connection.outbox.send({ type: "rename", name }).then(
    () => "",
    ({ message }) => message,
  );
}

/** @param {Connection} connection */
export function openRename(connection) {
  let problem = "";

  /** @param {string} name */
  async function save(name) {
    problem = name === connection.name ? "" : await rename(connection, name);
    if (problem) dialog.redraw();
    else dialog.close();
  }

  const input = nameInput({
    defaultValue: connection.name,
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

/**
 * An island that asks for a name without getting in the way. Null for a player who has chosen one.
 * It stays once it is answered, or the page would shift under the press that took the focus from it.
 * @param {Pick<import("./page.js").PageContext, "connection" | "signal">} ctx
 */
export function createNamePrompt({ connection, signal }) {
  if (identity.name) return null;
  const root = element("div", { class: "name-prompt" });
  let problem = "";

  /** @param {string} name */
  async function save(name) {
    if (name === connection.name) return;
    problem = await rename(connection, name);
    draw();
  }

  function draw() {
    const input = nameInput({
      "aria-label": t("namePrompt.question"),
      placeholder: t("namePrompt.question"),
      enterkeyhint: "done",
      onblur: ({ target }) => target.value && save(target.value),
    });
    const shownAs = connection.name && t("namePrompt.shownAs", { name: isolate(connection.name) });
    render(
      root,
      textForm(
        "field",
        save,
        h("div", { class: "joined" }, input, h("button", { class: "button" }, t("namePrompt.save"))),
        h("small", { class: "detail", "aria-live": "polite" }, shownAs),
        problemLine(problem),
      ),
    );
  }

  connection.on("welcome", draw, signal);
  connection.on("renamed", draw, signal);
  draw();
  return root;
}
