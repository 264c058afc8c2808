/**
 * Every page. Its module is fetched when it is first opened.
 *
 * The server reads this list too, to tell the browser early which files an address needs. So keep each entry in
 * this form, with its paths and its import spelled out. The first match wins.
 */

/** @type {{ paths: string[], load: () => Promise<import("../ui/page.js").Page> }[]} */
export const routes = [
  { paths: ["/"], load: () => import("../features/home/page.js") },
  { paths: ["/r/:code"], load: () => import("../features/room/page.js") },
  { paths: ["/w/:code"], load: () => import("../features/watch/page.js") },
  { paths: ["/overlay/:code"], load: () => import("../features/watch/overlay.js") },
  { paths: ["/replay/:race"], load: () => import("../features/replay/page.js") },
  { paths: ["/ghost/:race/:player"], load: () => import("../features/ghost/page.js") },
  { paths: ["/review/:race/:player"], load: () => import("../features/review/page.js") },
  {
    paths: ["/daily", "/daily/:variant", "/daily/:variant/:period"],
    load: () => import("../features/daily/page.js"),
  },
  {
    paths: ["/l/:code", "/l/:code/:variant", "/l/:code/:variant/:period"],
    load: () => import("../features/leagues/page.js"),
  },
  { paths: ["/me"], load: () => import("../features/player/page.js") },
  { paths: ["/link"], load: () => import("../features/player/link.js") },
  { paths: ["/rules", "/rules/:variant"], load: () => import("../features/rules/page.js") },
];
