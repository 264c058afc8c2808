// @ts-nocheck
/** Modal dialogs, questions and passing messages. */

import { announce } from "../ui/announce.js";
import { h } from "./dom.js";
import { button, iconButton } from "./icons.js";

const TOAST_MS = 4000;

/**
 * Opens a dialog that Escape, its button, a click outside or `signal` closes.
 * @param {string} title
 * @param {import("./dom.js").Child[]} content
 * @param {{ kind?: string, signal?: AbortSignal }} [options] `kind` is a class, such as "wide"
 */
export function openDialog(title, content, { kind, signal } = {}) {
  const close = () => dialog.close();
  const heading = h(
    "div",
    { class: "panel-head" },
    h("h2", null, title),
    iconButton("close", "Close", close),
  );
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: kind, "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "stack" }, heading, content),
  );
  // Not `click`: a selection dragged out of a field ends in one.
  dialog.addEventListener("mousedown", ({ target, clientX, clientY }) => {
    const { left, right, top, bottom } = dialog.getBoundingClientRect();
    if (target === dialog && (clientX < left || clientX > right || clientY < top || clientY > bottom))
      close();
  });
  signal?.addEventListener("abort", close);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The safe answer has the focus.
 * @param {{ title: string, text: string, yes: string, no?: string, signal?: AbortSignal }} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, yes, no = "Cancel", signal }) {
  const safe = button(no, () => dialog.close());
  const answers = h(
    "div",
    { class: "row dialog-answers" },
    safe,
    button(yes, () => dialog.close("yes"), { kind: "primary" }),
  );
  const dialog = openDialog(title, [h("p", null, text), answers], { signal });
  safe.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")),
  );
}

/** Shows a line at the top of the window for a few seconds. @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const line = h("p", { class: "toast paper", "aria-hidden": true }, text);
  (document.querySelector("dialog[open]") ?? document.body).append(line);
  announce(text, { urgent: true });
  setTimeout(() => line.remove(), TOAST_MS);
}
