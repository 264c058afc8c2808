/**
 * Every page. Its module is fetched when it is first opened.
 *
 * The server reads this list too, to tell the browser early which files an address needs. So keep each entry in
 * this form, with its paths and its import spelled out. The first match wins.
 */

/**
 * @typedef {object} Route
 * @property {string[]} paths
 * @property {() => Promise<import("../ui/page.js").Page>} load
 * @property {() => Promise<unknown>} [loadNext] fetches what is likely to come next, once the page is idle
 */

const loadRoom = () => import("../features/room/page.js").then((room) => room.loadLaterScreens());

/** @type {Route[]} */
export const routes = [
  { paths: ["/"], load: () => import("../features/home/page.js"), loadNext: loadRoom },
  { paths: ["/r/:code"], load: () => import("../features/room/page.js") },
  { paths: ["/w/:code"], load: () => import("../features/watch/page.js") },
  { paths: ["/overlay/:code"], load: () => import("../features/watch/overlay.js") },
  { paths: ["/replay/:race"], load: () => import("../features/replay/page.js") },
  { paths: ["/ghost/:race/:player"], load: () => import("../features/ghost/page.js"), loadNext: loadRoom },
  { paths: ["/review/:race/:player"], load: () => import("../features/review/page.js") },
  {
    paths: ["/daily", "/daily/:variant", "/daily/:variant/:period"],
    load: () => import("../features/daily/page.js"),
    loadNext: loadRoom,
  },
  {
    paths: ["/l/:code", "/l/:code/:variant", "/l/:code/:variant/:period"],
    load: () => import("../features/clubs/page.js"),
    loadNext: loadRoom,
  },
  { paths: ["/clubs"], load: () => import("../features/clubs/hub.js") },
  { paths: ["/t/:code"], load: () => import("../features/tournaments/page.js"), loadNext: loadRoom },
  { paths: ["/t/:code/overlay"], load: () => import("../features/tournaments/overlay.js") },
  { paths: ["/find", "/find/:variant"], load: () => import("../features/find/page.js"), loadNext: loadRoom },
  { paths: ["/ladder", "/ladder/:variant"], load: () => import("../features/ratings/ladder-page.js") },
  {
    paths: ["/players/:player", "/players/:player/:variant"],
    load: () => import("../features/ratings/player-page.js"),
  },
  { paths: ["/offline"], load: () => import("../features/offline/page.js") },
  { paths: ["/me"], load: () => import("../features/player/page.js") },
  { paths: ["/link"], load: () => import("../features/player/link.js") },
  { paths: ["/rules", "/rules/:variant"], load: () => import("../features/rules/page.js") },
];
