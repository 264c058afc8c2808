/** Labelled form controls. Each shows the `value` that it is given, and reports the one that the player picks. */

import { h } from "./render.js";

/** @import { Child } from "./render.js" */

/** @param {{ label: string, detail?: string, value: boolean, onChange: (value: boolean) => void }} field */
export const switchField = ({ label, detail, value, onChange }) =>
  h(
    "label",
    { class: "switch" },
    h("span", null, label, detail && h("small", { class: "detail" }, detail)),
    h("input", { type: "checkbox", role: "switch", checked: value, onchange: () => onChange(!value) }),
  );

/**
 * @template Value
 * @typedef {object} Choice
 * @property {string} label
 * @property {readonly Value[]} options
 * @property {(option: Value) => string} describe
 * @property {Value} value
 * @property {(value: Value) => void} onChange
 */

/**
 * One of a few, all on show. `name` must be unique in the document.
 * @template Value
 * @param {Omit<Choice<Value>, "value"> & { name: string, value: NoInfer<Value> | null, detail?: string }} field
 */
export function choiceField({ name, label, options, describe, value, onChange, detail }) {
  const id = `choice-${name}`;
  const radios = options.map((option) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name,
        value: `${option}`,
        checked: option === value,
        onchange: () => onChange(option),
      }),
      describe(option),
    ),
  );
  return h(
    "div",
    { class: "field" },
    h("span", { id }, label),
    h("fieldset", { class: "segmented", "aria-labelledby": id }, radios),
    detail && h("small", { class: "detail" }, detail),
  );
}

/** One of many. A `value` that is not among the options joins them. @template Value @param {Choice<Value> & { detail?: string }} field */
export function selectField({ label, options, describe, value, onChange, detail }) {
  const offered = options.includes(value) ? options : [...options, value];
  const onchange = (/** @type {{ target: HTMLSelectElement }} */ { target }) =>
    onChange(offered[target.selectedIndex]);
  return h(
    "label",
    { class: "field" },
    label,
    h(
      "select",
      { class: "input", "aria-label": label, value: `${value}`, onchange },
      offered.map((option) => h("option", { value: `${option}` }, describe(option))),
    ),
    detail && h("small", { class: "detail" }, detail),
  );
}

/**
 * A form that hands over the text of its one input, and does not load another page.
 * @param {string} kind its classes
 * @param {(text: string, input: HTMLInputElement) => void} onSubmit
 * @param {...Child} children
 */
export function textForm(kind, onSubmit, ...children) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    const input = event.target.querySelector("input");
    if (input) onSubmit(input.value, input);
  }
  return h("form", { class: kind, onsubmit }, children);
}

/** Says what went wrong. It is there while empty too, so that a screen reader hears it fill. @param {string} text */
export const problemLine = (text) => h("p", { class: "problem", role: "alert" }, text);
