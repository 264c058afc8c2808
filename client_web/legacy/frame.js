// @ts-nocheck
/**
 * The frame around a page.
 *
 *   const main = frame(root, { title: "Daily", width: "narrow" }, h("h1", ...), ...)
 *   messagePage(root, "No such league", "Check the link.", link("Home", "/"))
 *   waitingPage(root, "Loading the replay…")
 *
 * Each replaces what `root` held, and sets the document's title.
 */

import { h } from "./dom.js";
import { iconButton } from "./icons.js";
import { openPreferences } from "./preferences.js";

/** @import { Child } from "./dom.js" */

const NAVIGATION = [
  ["Play", "/"],
  ["Daily", "/daily"],
  ["Rules", "/rules"],
  ["You", "/me"],
];

/** @param {string} [title] */
export function setTitle(title) {
  document.title = title ? `${title} · Impatience` : "Impatience · solitaire races";
}

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": "Impatience, home" },
    h("img", { src: import.meta.resolve("../icon.svg"), alt: "" }),
    h("span", null, "Impatience"),
  );

/** A link that looks like a button. @param {string} label @param {string} href @param {string} [kind] */
export const link = (label, href, kind = "") => h("a", { class: `button ${kind}`, href }, label);

/**
 * @param {HTMLElement} root
 * @param {{ title?: string, width?: "narrow" | "full" }} options
 * @param {...(Child | Child[])} content
 */
export function frame(root, { title, width }, ...content) {
  const section = `/${location.pathname.split("/")[1]}`;
  const links = NAVIGATION.map(([label, href]) =>
    h("a", { href, "aria-current": href === section ? "page" : null }, label),
  );
  const navigation = h(
    "nav",
    { "aria-label": "Site" },
    links,
    iconButton("sliders", "Preferences", openPreferences),
  );
  const main = h("main", { class: "stack", tabindex: -1 }, ...content);
  root.replaceChildren(
    h("div", { class: `frame ${width ?? ""}` }, h("header", null, brand(), navigation), main),
  );
  setTitle(title);
  return main;
}

/** @param {HTMLElement} root @param {string} title @param {string} text @param {...Child} actions */
export function messagePage(root, title, text, ...actions) {
  const words = [h("h1", null, title), h("p", { class: "muted" }, text)];
  return frame(
    root,
    { title },
    h("section", { class: "panel stack message" }, words, h("div", { class: "row" }, actions)),
  );
}

/** @param {HTMLElement} root @param {string} title @param {string} [text] */
export function waitingPage(root, title, text) {
  const words = [h("h1", null, title), text && h("p", { class: "muted" }, text)];
  return frame(
    root,
    { title },
    h("section", { class: "stack message waiting" }, h("span", { class: "spinner" }), words),
  );
}
