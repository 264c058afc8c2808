/** Starts the client. */

import { Attendance } from "../net/attendance.js";
import { Connection, isParting } from "../net/connection.js";
import { keepTokenInCookie } from "../net/cookie.js";
import { Rooms } from "../net/rooms.js";
import { dropBookmarks } from "../race/bookmark.js";
import { keepLanguage } from "../ui/language.js";
import { followTheme } from "../ui/prefs.js";
import { element } from "../ui/render.js";
import { createConnectionBanner } from "./connection-banner.js";
import { createNotices } from "./notices.js";
import { keepOfflineCopy } from "./offline-copy.js";
import { startRouter } from "./router.js";

// Half of all pages need these. Named here, they are fetched once and not with each.
import "../games/cards.js";
import "../lib/timers.js";
import "../race/labels.js";
import "../ui/names.js";

function start() {
  const { headStart } = /** @type {{ headStart?: import("../net/head-start.js").HeadStart }} */ (window);
  const connection = new Connection();
  const rooms = new Rooms(connection, headStart?.join);
  // Nobody is at an overlay to play a round.
  const attendance = new Attendance(connection, !/\/overlay\b/i.test(location.pathname));
  const outlet = element("div");

  keepLanguage();
  followTheme();
  document.body.prepend(createConnectionBanner(connection), createNotices({ connection, rooms }), outlet);
  connection.on("identity", (change) => isParting(change) && dropBookmarks());
  keepTokenInCookie(connection);
  connection.start(headStart);
  startRouter(outlet, { connection, rooms, attendance });
  keepOfflineCopy({ connection, rooms });
}

// An older browser is left with the words of index.html.
if ("supported" in document.documentElement.dataset) {
  document.querySelector(".too-old")?.remove();
  start();
}
