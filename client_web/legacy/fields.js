// @ts-nocheck
/** Labelled form controls. */

import { h } from "./dom.js";

/** @param {string} label @param {(checked: boolean) => void} onChange @param {string} [detail] */
export function switchField(label, onChange, detail) {
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "checkbox", role: "switch", onchange: () => onChange(input.checked) });
  const words = h("span", null, label, detail && h("small", { class: "detail" }, detail));
  return {
    element: h("label", { class: "switch" }, words, input),
    /** @param {boolean} checked */
    set(checked) {
      input.checked = checked;
    },
  };
}

let groups = 0;

/**
 * One of a few, all on show.
 * @param {string} label
 * @param {Record<string, string>} choices each value's label
 * @param {(value: any) => void} onChange
 */
export function choiceField(label, choices, onChange) {
  const name = `choice-${++groups}`;
  const inputs = Object.keys(choices).map((value) =>
    h("input", { type: "radio", name, value, onchange: () => onChange(value) }),
  );
  const group = h(
    "fieldset",
    { class: "segmented", "aria-labelledby": name },
    inputs.map((input) => h("label", null, input, choices[input.value])),
  );
  const detail = h("small", { class: "detail" });
  return {
    element: h("div", { class: "field" }, h("span", { id: name }, label), group, detail),
    /** @param {string} value @param {string} [meaning] shown underneath */
    set(value, meaning = "") {
      for (const input of inputs) input.checked = input.value === value;
      detail.textContent = meaning;
    },
  };
}

/**
 * One of many. A value that is set but was not on offer joins the list.
 * @template Value
 * @param {string} label
 * @param {Value[]} values
 * @param {(value: Value) => string} describe
 * @param {(value: Value) => void} onChange
 */
export function selectField(label, values, describe, onChange) {
  const offered = [...values];
  const option = (/** @type {Value} */ value) => h("option", null, describe(value));
  /** @type {HTMLSelectElement} */
  const select = h(
    "select",
    { class: "input", "aria-label": label, onchange: () => onChange(offered[select.selectedIndex]) },
    offered.map(option),
  );
  return {
    element: h("label", { class: "field" }, label, select),
    /** @param {Value} value */
    set(value) {
      if (!offered.includes(value)) {
        offered.push(value);
        select.append(option(value));
      }
      select.selectedIndex = offered.indexOf(value);
    },
  };
}
