/**
 * Where the site is on its domain: at the root, or on a sub-path such as "/cards".
 *
 * All other code writes paths as if from the root, such as "/r/K7M2QX". The renderer, the router and net/ pass them
 * through here on their way to and from the browser.
 */

const { pathname: staticPath } = new URL(import.meta.resolve("../icon.svg"));

/** "" at the root. */
export const BASE = staticPath.slice(0, staticPath.lastIndexOf("/static/"));

/** A path of the site, as the browser needs it. Any other address is left as it is. @param {string} address */
export const withBase = (address) => (/^\/(?!\/)/.test(address) ? BASE + address : address);

/** The site's own path for one of the browser's, or null if that is outside the site. @param {string} pathname */
export const withoutBase = (pathname) =>
  `${pathname}/`.startsWith(`${BASE}/`) ? pathname.slice(BASE.length) || "/" : null;

/** A node that is opened directly, and not through its proxy, also answers without the base. */
export const currentPath = () => withoutBase(location.pathname) ?? location.pathname;

/** Changes the address bar, and not the page. @param {string} path */
export const replaceAddress = (path) => history.replaceState(history.state, "", withBase(path));

export const siteUrl = () => location.origin + BASE;

export const socketUrl = () => `${siteUrl().replace(/^http/, "ws")}/ws`;

/** A name of this site's own, in something that the whole domain shares, such as storage. @param {string} name */
export const scoped = (name) => (BASE ? `${BASE}:${name}` : name);
