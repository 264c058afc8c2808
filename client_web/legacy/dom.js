// @ts-nocheck
/** Building elements. Strings only ever become text nodes, so nobody's words can turn into markup. */

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * `on…` adds a listener. `style` is an object of CSS properties, set through the CSSOM because the page's
 * Content-Security-Policy forbids the attribute. `true` makes a bare attribute, and `false`, `null` or
 * `undefined` none, except that `aria-…` spells its booleans out.
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)
 *   | Record<string, string | number>>} Attributes
 */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * Like `h`, for SVG.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | null} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes | null | undefined} attributes
 * @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2).toLowerCase(), value);
    else if (typeof value === "object") {
      for (const [property, text] of Object.entries(value)) element.style.setProperty(property, `${text}`);
    } else if (typeof value !== "boolean" || name.startsWith("aria-")) element.setAttribute(name, `${value}`);
    else if (value) element.setAttribute(name, "");
  }
  for (const child of children.flat()) {
    if (child || child === 0) element.append(typeof child === "number" ? `${child}` : child);
  }
  return element;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
