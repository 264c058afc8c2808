/**
 * The renderer. `h` describes an element, and `render` makes the document match a description, touching only
 * what differs. An element that stays keeps its focus, caret, scroll position and any click in progress.
 *
 *   const draw = () => render(root, h("button", { onclick: add }, count));
 *
 * A description that is the very same object as last time is skipped, so a part that never changes can be made once.
 * Strings only ever become text nodes, so nobody's words can turn into markup.
 */

import { withBase } from "../lib/site.js";

/**
 * An element's attributes. `true` makes a bare one, and `false`, `null` or `undefined` none, except that `aria-…`
 * spells its booleans out. These names are special:
 *
 *   key               tells an item of a list from its siblings, so that its element moves with it
 *   class             text, or a list of which the false items are left out
 *   style             an object of CSS properties
 *   href, src         one that starts with "/" is a path of the site, wherever on its domain that is
 *   onclick, on…      a listener
 *   onmount           called with the element, once, after the render that made it
 *   value, checked    the control is put back to these at every render
 *   defaultValue      what an input starts with, when the text belongs to the player
 *
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)
 *   | (string | false | null | undefined)[] | Record<string, string | number>>} Props
 */

/**
 * A DOM node among the children is an island: it is kept in its place, and what is inside it is left alone.
 * @typedef {VNode | Node | string | number | boolean | null | undefined | Children} Child
 */
/** @typedef {Child[]} Children */

/** What was last rendered at one place. @typedef {{ child: VNode | Node | string, node: Node }} Slot */

const SVG = "http://www.w3.org/2000/svg";
const CONTROLLED = ["value", "checked"];

/** @type {WeakMap<Element, Map<string, Slot>>} */
const rendered = new WeakMap();
/** @type {WeakMap<EventTarget, Props>} */
const currentProps = new WeakMap();

/** The description of an element. */
export class VNode {
  /** @param {string} tag @param {Props} props @param {Child[]} children */
  constructor(tag, props, children) {
    this.tag = tag;
    this.props = props;
    this.children = children;
  }
}

/**
 * @param {keyof HTMLElementTagNameMap | keyof SVGElementTagNameMap} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 */
export const h = (tag, props, ...children) => new VNode(tag, props ?? {}, children);

/**
 * Makes `parent` hold `children`. Nodes that other code has put there are left alone.
 * @param {Element} parent @param {...Child} children
 */
export function render(parent, ...children) {
  /** @type {(() => void)[]} */
  const mounted = [];
  patchChildren(parent, children, mounted);
  for (const callback of mounted) callback();
}

/**
 * Like `h`, but makes the element at once: the root of an island, or a part of the card table.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Props | null} [props] @param {...Child} children
 */
export function element(tag, props, ...children) {
  const made = document.createElement(tag);
  patchProps(made, props ?? {});
  if (children.length) render(made, ...children);
  patchControlled(made, props ?? {});
  return made;
}

/**
 * Names each child by its key, or else by its position. One that is left out keeps its position, so that
 * `cond && h(…)` does not shift those after it.
 * @param {Child[]} children @param {string} path @param {Map<string, Slot["child"]>} named
 */
function nameChildren(children, path = "", named = new Map()) {
  children.forEach((child, index) => {
    const position = `${path}/${index}`;
    if (Array.isArray(child)) nameChildren(child, position, named);
    else if (child instanceof VNode && child.props.key !== undefined) {
      const name = `${path}:${child.props.key}`;
      named.set(named.has(name) ? position : name, child);
    } else if (typeof child === "number") named.set(position, `${child}`);
    else if (child && child !== true) named.set(position, child);
  });
  return named;
}

/** @param {Element} parent @param {Child[]} children @param {(() => void)[]} mounted */
function patchChildren(parent, children, mounted) {
  const before = rendered.get(parent);
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  for (const [name, child] of nameChildren(children))
    slots.set(name, { child, node: patch(parent, child, before?.get(name), mounted) });
  rendered.set(parent, slots);

  const nodes = new Set([...slots.values()].map(({ node }) => node));
  for (const { node } of before?.values() ?? [])
    if (!nodes.has(node) && node.parentNode === parent) parent.removeChild(node);
  putInOrder(parent, nodes);
}

/**
 * @param {Element} parent @param {Slot["child"]} child @param {Slot | undefined} old
 * @param {(() => void)[]} mounted
 * @returns {Node}
 */
function patch(parent, child, old, mounted) {
  if (child instanceof Node) return child;
  if (typeof child === "string") {
    if (typeof old?.child !== "string") return new Text(child);
    if (old.child !== child) old.node.nodeValue = child;
    return old.node;
  }
  if (child === old?.child) return old.node;
  const { tag, props, children } = child;
  const kept = old?.child instanceof VNode && old.child.tag === tag;
  const namespace = tag === "svg" ? SVG : parent.namespaceURI;
  const node = /** @type {HTMLElement} */ (kept ? old.node : document.createElementNS(namespace, tag));
  patchProps(node, props);
  patchChildren(node, children, mounted);
  // Last, because a <select> can take its value only once it has its options.
  patchControlled(node, props);
  const { onmount } = props;
  if (!kept && typeof onmount === "function") mounted.push(() => onmount(node));
  return node;
}

/** @param {Element} parent @param {Set<Node>} nodes */
function putInOrder(parent, nodes) {
  /** @type {Node | null} */
  let next = parent.firstChild;
  /** @type {Element | null | undefined} */
  let inUse;
  for (const node of nodes) {
    while (next && !nodes.has(next)) next = next.nextSibling;
    // Moving an element would end its click or take its focus, so the others move around it.
    if (node !== next && node.parentNode === parent)
      inUse ??= parent.querySelector(":scope > :active") ?? parent.querySelector(":scope > :focus-within");
    if (node === next || node === inUse) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {HTMLElement} node @param {Props} props */
function patchProps(node, props) {
  const old = currentProps.get(node) ?? {};
  currentProps.set(node, props);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (value === old[name] || name === "key" || name === "onmount" || CONTROLLED.includes(name)) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), dispatch);
    else if (name === "style") patchStyle(node, old.style, value);
    else {
      const text = attributeText(name, value);
      if (text === attributeText(name, old[name])) continue;
      const attribute = name === "defaultValue" ? "value" : name;
      if (text === null) node.removeAttribute(attribute);
      else node.setAttribute(attribute, text);
    }
  }
}

/** @param {string} name @param {Props[string]} value */
function attributeText(name, value) {
  if (Array.isArray(value)) return value.filter(Boolean).join(" ") || null;
  if (typeof value === "string" && (name === "href" || name === "src")) return withBase(value);
  if (typeof value === "boolean" && !name.startsWith("aria-")) return value ? "" : null;
  return value === null || value === undefined ? null : `${value}`;
}

/**
 * Goes through the CSSOM, because the Content-Security-Policy forbids the `style` attribute.
 * @param {HTMLElement} node @param {any} old @param {any} style
 */
function patchStyle(node, old, style) {
  for (const property of Object.keys({ ...old, ...style }))
    if (style?.[property] !== old?.[property]) node.style.setProperty(property, `${style?.[property] ?? ""}`);
}

/** Compares with the control itself, which the player may have changed. @param {any} node @param {Props} props */
function patchControlled(node, { value, checked }) {
  if (value !== undefined && node.value !== `${value ?? ""}`) node.value = value ?? "";
  if (checked !== undefined) node.checked = checked;
}

/** The one listener of every element. It calls the handler of the latest render. @param {Event} event */
function dispatch(event) {
  const handler = event.currentTarget && currentProps.get(event.currentTarget)?.[`on${event.type}`];
  if (typeof handler === "function") handler(event);
}
