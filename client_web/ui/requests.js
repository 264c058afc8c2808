/** Requests that a button or a form makes, and what the player is told if they are refused. */

import { Refusal } from "../net/refusal.js";
import { ask, openDialog, toast } from "./dialog.js";
import { problemLine } from "./fields.js";
import { h } from "./render.js";

/** @import { Child } from "./render.js" */
/** @typedef {{ title: string, text: string, yes: string, no?: string }} Question */

/**
 * @param {Pick<import("./page.js").PageContext, "connection" | "signal">} ctx
 * @param {import("../net/protocol.js").ClientMessage} message @param {Question} [question] to ask first
 * @returns {Promise<boolean>} whether it was carried out
 */
export async function carryOut({ connection, signal }, message, question) {
  if (question && !(await ask({ ...question, signal }))) return false;
  try {
    await connection.request(message, { signal });
    return true;
  } catch (error) {
    if (error instanceof Refusal) toast(error.message);
    else if (!signal.aborted) throw error;
    return false;
  }
}

/**
 * A form in a dialog. It closes once `submit` is done, and stays open with the reason if that is refused.
 * @param {{ title: string, action: string, signal: AbortSignal }} form
 * @param {() => Child} fields @param {(values: Record<string, string>) => Promise<unknown>} submit gets the named inputs
 */
export function openForm({ title, action, signal }, fields, submit) {
  const state = { busy: false, problem: "" };

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  async function onsubmit(event) {
    event.preventDefault();
    const values = [...new FormData(event.target)].map(([name, value]) => [name, `${value}`]);
    Object.assign(state, { busy: true, problem: "" });
    dialog.redraw();
    try {
      await submit(Object.fromEntries(values));
      dialog.close();
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      Object.assign(state, { busy: false, problem: error.message });
      dialog.redraw();
    }
  }

  const content = () =>
    h(
      "form",
      { class: "stack", onsubmit },
      fields(),
      problemLine(state.problem),
      h("button", { class: "button primary", disabled: state.busy }, action),
    );
  const dialog = openDialog(title, content, { signal, sticky: true });
  return dialog;
}

/** @param {string} label @param {import("./render.js").Props} props @param {string} [detail] */
export const inputField = (label, props, detail) =>
  h(
    "label",
    { class: "field" },
    label,
    h("input", { class: "input", autocomplete: "off", "aria-label": label, ...props }),
    detail && h("small", { class: "detail" }, detail),
  );

/** In code units, of which one letter can take several. The server cuts a name by its letters. */
const LONGEST_NAME = 160;

/** The name of a club, a season or a tournament. @param {string} label @param {string} [name] */
export const titleField = (label, name) =>
  inputField(label, {
    name: "name",
    defaultValue: name,
    required: true,
    maxlength: LONGEST_NAME,
    dir: "auto",
    autofocus: true,
  });
