/** Says so, on every page, when the link or the server's store is down. */

import { h } from "../ui/render.js";
import { setText } from "../lib/timers.js";

/** A blip that mends itself sooner than this is not worth an alarm. */
const GRACE_MS = 700;
const FIRST_GRACE_MS = 3000;

/** @param {import("../net/connection.js").Connection} connection */
export function linkBanner(connection) {
  const banner = h("p", { class: "link-banner", role: "status" });
  let timer = 0;

  function trouble() {
    if (connection.turnedAway) return connection.turnedAway;
    if (connection.state === "connecting") return "Connecting…";
    if (connection.state === "reconnecting")
      return navigator.onLine ? "Reconnecting…" : "Offline. Reconnecting…";
    return connection.available ? "" : "The server cannot save. Retrying…";
  }

  function show() {
    clearTimeout(timer);
    timer = 0;
    setText(banner, trouble());
  }

  function update() {
    document.documentElement.dataset.link = connection.state;
    if (!trouble() || banner.textContent) show();
    else timer ||= setTimeout(show, connection.state === "connecting" ? FIRST_GRACE_MS : GRACE_MS);
  }

  connection.on("link", update);
  update();
  return banner;
}
