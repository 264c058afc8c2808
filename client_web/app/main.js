/** Starts the client. */

import { h } from "../ui/render.js";
import { Connection } from "../net/connection.js";
import { Rooms } from "../net/rooms.js";
import { messagePage } from "../ui/page.js";
import { button } from "../ui/buttons.js";
import { followTheme } from "../ui/preferences.js";
import { linkBanner } from "./link-banner.js";
import { startRouter } from "./router.js";

const connection = new Connection();
const outlet = h("div");

followTheme();
document.body.prepend(linkBanner(connection), outlet);
startRouter(outlet, { connection, rooms: new Rooms(connection) }, (root) => {
  // A module that failed to load stays failed until the document is loaded again.
  const retry = button("Try again", () => location.reload(), { kind: "primary" });
  messagePage(root, "This page did not load", "The server may be restarting, or you may be offline.", retry);
});
