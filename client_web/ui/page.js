/**
 * What a page is, and the frame around one. The `show…` functions render into `root` and set the document's
 * title. Call them again whenever the page's state changes.
 */

import { t } from "../i18n/index.js";
import { currentPath } from "../lib/site.js";
import { button, iconButton } from "./buttons.js";
import { openPreferences } from "./preferences.js";
import { h, render } from "./render.js";

/** @import { Child } from "./render.js" */

/**
 * @typedef {object} PageContext
 * @property {Record<string, string>} params the route's `:name` parts, decoded
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the page is left: hand it to listeners, timers and requests
 * @property {import("../net/connection.js").Connection} connection
 * @property {import("../net/rooms.js").Rooms} rooms
 * @property {import("../net/attendance.js").Attendance} attendance
 * @property {(url: string, options?: { replace?: boolean }) => void} navigate
 */

/** A page's module. `mount` fills the empty `root`, and may be async. @typedef {{ mount(root: HTMLElement, ctx: PageContext): unknown }} Page */

const NAVIGATION = /** @type {const} */ ([
  ["site.play", "/"],
  ["site.daily", "/daily"],
  ["site.rules", "/rules"],
  ["site.you", "/me"],
]);

/** @param {string} [page] */
export function setTitle(page) {
  const title = page ? t("site.pageTitle", { page }) : t("site.title");
  if (document.title !== title) document.title = title;
}

/** A screen reader learns of a page from the focus, as no load event tells it. @param {HTMLElement} root */
export function focusMain(root) {
  if (document.activeElement === document.body) root.querySelector("main")?.focus({ preventScroll: true });
}

export const brand = () =>
  h(
    "a",
    { class: "brand", href: "/", "aria-label": t("site.homeLink") },
    h("img", { src: import.meta.resolve("../icon.svg"), alt: "" }),
    h("span", null, t("site.name")),
  );

function header() {
  const section = `/${currentPath().split("/")[1]}`;
  const links = NAVIGATION.map(([label, href]) =>
    h("a", { href, "aria-current": href === section ? "page" : null }, t(label)),
  );
  const preferences = iconButton("sliders", t("prefs.title"), openPreferences);
  return h("header", null, brand(), h("nav", { "aria-label": t("site.navigation") }, links, preferences));
}

/**
 * @param {HTMLElement} root
 * @param {{ title?: string, width?: "narrow" }} options
 * @param {...Child} content
 */
export function showPage(root, { title, width }, ...content) {
  render(
    root,
    h("div", { class: ["frame", width] }, header(), h("main", { class: "stack", tabindex: -1 }, content)),
  );
  // An answer can come after its page has been left.
  if (root.isConnected) setTitle(title);
}

/** @param {string} title @param {string} text @param {...Child} actions */
export const messagePanel = (title, text, ...actions) =>
  h(
    "section",
    { key: title, class: "panel stack message" },
    h("h1", null, title),
    h("p", { class: "muted" }, text),
    h("div", { class: "row" }, actions),
  );

/** @param {HTMLElement} root @param {string} title @param {string} text @param {...Child} actions */
export function showMessage(root, title, text, ...actions) {
  showPage(root, { title }, messagePanel(title, text, ...actions));
}

/** @param {HTMLElement} root @param {string} title @param {string} [text] */
export function showWaiting(root, title, text) {
  const words = [h("h1", null, title), text && h("p", { class: "muted" }, text)];
  const spinner = h("span", { class: "spinner" });
  showPage(root, { title }, h("section", { key: "waiting", class: "stack message waiting" }, spinner, words));
}

/** For a module that could not be fetched. It may be of an earlier release, which only a reload mends. @param {HTMLElement} root */
export function showNotLoaded(root) {
  const retry = button(t("common.tryAgain"), () => location.reload(), { kind: "primary" });
  showMessage(root, t("notLoaded.title"), t("notLoaded.text"), retry);
}
