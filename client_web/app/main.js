/** Starts the client. */

import { language } from "../i18n/index.js";
import { Connection } from "../net/connection.js";
import { Rooms } from "../net/rooms.js";
import { followTheme } from "../ui/prefs.js";
import { element } from "../ui/render.js";
import { createLinkBanner } from "./link-banner.js";
import { startRouter } from "./router.js";

const connection = new Connection();
const outlet = element("div");

Object.assign(document.documentElement, { lang: language.tag, dir: language.direction });
followTheme();
document.body.prepend(createLinkBanner(connection), outlet);
startRouter(outlet, { connection, rooms: new Rooms(connection) });
