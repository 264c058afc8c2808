/** Every page. A page's module, and its `styles` from css/, are fetched when it is first opened. */

/** @param {string} base @param {import("./router.js").Route["load"]} load */
const withBoards = (base, load) =>
  ["", "/:variant", "/:variant/:period"].map((rest) => ({
    path: base + rest,
    load,
    styles: ["daily", "leaders"],
  }));

/** @type {import("./router.js").Route[]} */
export const routes = [
  { path: "/", load: () => import("../pages/home.js") },
  { path: "/r/:code", load: () => import("../room/page.js") },
  { path: "/w/:code", load: () => import("../watch/page.js"), styles: ["arena"] },
  { path: "/overlay/:code", load: () => import("../watch/overlay.js"), styles: ["overlay"] },
  { path: "/replay/:race", load: () => import("../replay/page.js"), styles: ["arena", "replay"] },
  { path: "/ghost/:race/:player", load: () => import("../ghost/page.js"), styles: ["ghost"] },
  { path: "/review/:race/:player", load: () => import("../review/page.js"), styles: ["review"] },
  ...withBoards("/daily", () => import("../daily/page.js")),
  ...withBoards("/l/:code", () => import("../daily/league.js")),
  { path: "/me", load: () => import("../player/page.js"), styles: ["daily", "player"] },
  { path: "/link", load: () => import("../player/link.js") },
  { path: "/rules", load: () => import("../pages/rules.js") },
  { path: "/rules/:variant", load: () => import("../pages/rules.js") },
];

/** @type {import("./router.js").Route} */
export const notFound = { path: "", load: () => import("../pages/not-found.js") };
