/**
 * Shows the page for the address. Same-origin links navigate without a reload.
 *
 * A page is a module, named in app/routes.js, that exports
 *
 *   mount(root, ctx)    fills the empty `root`; may be async; may return a cleanup function
 *
 * `ctx.signal` aborts when the page is left. Hand it to listeners and fetches, and most pages need no cleanup.
 * An async mount should check `ctx.signal.aborted` after it has waited. parts/frame.js gives the usual header.
 */

import { notFound, routes } from "./routes.js";

/**
 * @typedef {object} PageContext
 * @property {Record<string, string>} params the route's `:name` parts, decoded
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal
 * @property {import("../net/connection.js").Connection} connection
 * @property {import("../net/rooms.js").Rooms} rooms
 * @property {(url: string, options?: { replace?: boolean }) => void} navigate
 */

/** @typedef {{ mount(root: HTMLElement, ctx: PageContext): unknown }} Page */
/** @typedef {{ path: string, load: () => Promise<Page>, styles?: string[] }} Route */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** Loads css/<name>.css, once. @param {string} name */
export function loadStyle(name) {
  const href = `/static/css/${name}.css`;
  if (!sheets.has(name) && !document.querySelector(`link[rel=stylesheet][href="${href}"]`)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    sheets.set(
      name,
      new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror }))),
    );
  }
  return sheets.get(name);
}

/** @param {Route} route */
async function loadPage({ load, styles = [] }) {
  const [page] = await Promise.all([load(), ...styles.map(loadStyle)]);
  return page;
}

/** @param {string} part */
function decode(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} pathname */
function match(pathname) {
  for (const route of routes) {
    const pattern = new RegExp(`^${route.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`, "i");
    const found = pattern.exec(pathname);
    if (!found) continue;
    const parts = Object.entries(found.groups ?? {});
    return { route, params: Object.fromEntries(parts.map(([name, part]) => [name, decode(part)])) };
  }
  return { route: notFound, params: {} };
}

/** The link that a click follows, if it is a plain click on one of our pages. @param {MouseEvent} event */
function pageLink(event) {
  if (
    event.defaultPrevented ||
    event.button ||
    event.metaKey ||
    event.ctrlKey ||
    event.shiftKey ||
    event.altKey
  )
    return null;
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link || link.origin !== location.origin || link.target || link.hasAttribute("download")) return null;
  const withinPage = link.hash && link.pathname === location.pathname;
  return withinPage || /^\/(api|static)\//.test(link.pathname) ? null : link;
}

/**
 * @param {HTMLElement} outlet
 * @param {Pick<PageContext, "connection" | "rooms">} services
 * @param {(root: HTMLElement, ctx: PageContext) => void} showFailure for a page that could not be loaded
 */
export function startRouter(outlet, services, showFailure) {
  let shown = new AbortController();
  let latest = 0;
  let address = "";

  /** @type {PageContext["navigate"]} */
  function navigate(url, { replace = false } = {}) {
    history[replace || url === address ? "replaceState" : "pushState"](null, "", url);
    show();
  }

  async function show() {
    const turn = ++latest;
    address = location.pathname + location.search;
    const { route, params } = match(location.pathname);
    const page = await loadPage(route).catch((error) => {
      console.warn(error);
      return { mount: showFailure };
    });
    if (turn !== latest) return;

    shown.abort();
    shown = new AbortController();
    const { signal } = shown;
    const root = document.createElement("div");
    outlet.replaceChildren(root);
    scrollTo(0, 0);
    const query = new URLSearchParams(location.search);
    const cleanup = await page.mount(root, { ...services, params, query, signal, navigate });
    if (typeof cleanup === "function") {
      if (signal.aborted) cleanup();
      else signal.addEventListener("abort", () => cleanup());
    }
    // A screen reader is told of the new page by the focus, as no load event tells it.
    if (turn > 1 && document.activeElement === document.body)
      root.querySelector("main")?.focus({ preventScroll: true });
  }

  addEventListener("popstate", () => address === location.pathname + location.search || show());
  document.addEventListener("click", (event) => {
    const link = pageLink(event);
    if (!link) return;
    event.preventDefault();
    navigate(link.pathname + link.search + link.hash);
  });
  show();
}
