/** Modal dialogs, questions and toasts. */

import { t } from "../i18n/index.js";
import { announce } from "./announce.js";
import { catchBack } from "./back.js";
import { button, iconButton } from "./buttons.js";
import { element, h, render } from "./render.js";

/** @import { Child } from "./render.js" */

/**
 * @typedef {object} Dialog
 * @property {() => void} close
 * @property {() => void} redraw asks for the content again
 * @property {AbortSignal} closed aborts once the dialog has closed
 */

const SLOW_MS = 1500;
const TOAST_MS = 4000;

/** While a modal dialog is open, nothing outside it can be seen well or selected. */
export const topLayer = () => document.querySelector("dialog[open]") ?? document.body;

/**
 * Opens a dialog that Escape, Back, its button, a click outside or `signal` closes.
 * @param {string} title
 * @param {Child | ((dialog: Dialog) => Child)} content a function if it changes, or needs the dialog
 * @param {{ kind?: string, signal?: AbortSignal, sticky?: boolean }} [options] `kind` is a class, such as "wide".
 *   A `sticky` one takes no notice of a click outside.
 * @returns {Dialog}
 */
export function openDialog(title, content, { kind, signal, sticky } = {}) {
  const life = new AbortController();
  // Not `click`: a selection dragged out of a field ends in one.
  const node = element("dialog", { class: kind, "aria-label": title, onclose, onmousedown });
  const dialog = { close: () => node.close(), redraw, closed: life.signal };

  function redraw() {
    if (life.signal.aborted) return;
    const head = [h("h2", null, title), iconButton("close", t("common.close"), dialog.close)];
    const body = typeof content === "function" ? content(dialog) : content;
    render(node, h("div", { class: "stack" }, h("div", { class: "panel-head" }, head), body));
  }

  function onclose() {
    node.remove();
    life.abort();
  }

  /** A press on the backdrop has the dialog as its target. @param {MouseEvent} event */
  function onmousedown({ target, clientX, clientY }) {
    const { left, right, top, bottom } = node.getBoundingClientRect();
    if (
      !sticky &&
      target === node &&
      (clientX < left || clientX > right || clientY < top || clientY > bottom)
    )
      node.close();
  }

  signal?.addEventListener("abort", dialog.close, { signal: life.signal });
  document.body.append(node);
  redraw();
  node.showModal();
  catchBack();
  return dialog;
}

/**
 * Asks before something that cannot be undone. The safe answer has the focus.
 * @param {{ title: string, text: string, yes: string, no?: string, signal?: AbortSignal }} question
 * @returns {Promise<boolean>}
 */
export function ask({ title, text, yes, no = t("common.cancel"), signal }) {
  let agreed = false;
  /** @param {Dialog} dialog */
  function content({ close }) {
    const agree = () => {
      agreed = true;
      close();
    };
    const answers = [button(no, close, { autofocus: true }), button(yes, agree, { kind: "primary" })];
    return [h("p", null, text), h("div", { class: "row dialog-answers" }, answers)];
  }
  const { closed } = openDialog(title, content, { signal });
  return new Promise((resolve) => closed.addEventListener("abort", () => resolve(agreed)));
}

/** Shows a line at the top of the window for a few seconds. @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const line = element("p", { class: "toast paper", "aria-hidden": true }, text);
  topLayer().append(line);
  announce(text, { urgent: true });
  setTimeout(() => line.remove(), TOAST_MS);
}

/** Waits for an answer, and says so if it is slow to come. @template T @param {Promise<T>} answer @param {string} text */
export function toastIfSlow(answer, text) {
  const timer = setTimeout(() => toast(text), SLOW_MS);
  return answer.finally(() => clearTimeout(timer));
}
