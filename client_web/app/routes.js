/** Every page. A page's module, and its `styles` from css/, are fetched when it is first opened. */

/** @type {import("./router.js").Route[]} */
export const routes = [
  { path: "/", load: () => import("../pages/home.js") },
  { path: "/r/:code", load: () => import("../room/page.js") },
  { path: "/review/:race/:player", load: () => import("../review/page.js"), styles: ["review"] },
  { path: "/rules", load: () => import("../pages/rules.js") },
  { path: "/rules/:variant", load: () => import("../pages/rules.js") },
];

/** @type {import("./router.js").Route} */
export const notFound = { path: "", load: () => import("../pages/not-found.js") };
