// @ts-nocheck
/** The dialog in which a player changes their name. */

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @param {import("../net/connection.js").Connection} connection */
export function openRename(connection) {
  const input = h("input", {
    class: "input",
    value: connection.name,
    required: true,
    maxlength: 32,
    dir: "auto",
    autocomplete: "nickname",
  });
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    connection.request({ type: "rename", name: input.value }).then(
      () => dialog.close(),
      (refusal) => problem.replaceChildren(refusal.message),
    );
  }

  const field = h("label", { class: "field" }, "The name that others see", input);
  const form = h(
    "form",
    { class: "stack", onsubmit },
    field,
    problem,
    h("button", { class: "button primary" }, "Save"),
  );
  const dialog = openDialog("Your name", [form]);
  input.focus();
  input.select();
}
