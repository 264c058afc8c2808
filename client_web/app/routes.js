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
  { path: "/", load: () => import("../features/home/page.js") },
  { path: "/r/:code", load: () => import("../features/room/page.js") },
  { path: "/w/:code", load: () => import("../features/watch/page.js"), styles: ["arena"] },
  { path: "/overlay/:code", load: () => import("../features/watch/overlay.js"), styles: ["overlay"] },
  { path: "/replay/:race", load: () => import("../features/replay/page.js"), styles: ["arena", "replay"] },
  { path: "/ghost/:race/:player", load: () => import("../features/ghost/page.js"), styles: ["ghost"] },
  { path: "/review/:race/:player", load: () => import("../features/review/page.js"), styles: ["review"] },
  ...withBoards("/daily", () => import("../features/daily/page.js")),
  ...withBoards("/l/:code", () => import("../features/leagues/page.js")),
  { path: "/me", load: () => import("../features/player/page.js"), styles: ["daily", "player"] },
  { path: "/link", load: () => import("../features/player/link.js") },
  { path: "/rules", load: () => import("../features/rules/page.js") },
  { path: "/rules/:variant", load: () => import("../features/rules/page.js") },
];

/** @type {import("./router.js").Route} */
export const notFound = { path: "", load: () => import("./not-found.js") };
