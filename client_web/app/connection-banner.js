/** Says so, on every page, when the connection or the server's store is down. */

import { t } from "../i18n/index.js";
import { element, render } from "../ui/render.js";

/** @import { Connection } from "../net/connection.js" */

/** Trouble that ends sooner than this is not worth an alarm. */
const GRACE_MS = 700;
const FIRST_GRACE_MS = 3000;

/** @param {Connection} connection */
function trouble({ helloRefusal, state, available }) {
  if (helloRefusal) return helloRefusal.message;
  if (state === "connecting") return t("connection.connecting");
  if (state === "reconnecting") return t(navigator.onLine ? "connection.reconnecting" : "connection.offline");
  return available ? "" : t("connection.cannotSave");
}

/** @param {Connection} connection */
export function createConnectionBanner(connection) {
  const banner = element("p", { class: "connection-banner", role: "status" });
  let timer = 0;

  function draw() {
    clearTimeout(timer);
    timer = 0;
    render(banner, trouble(connection));
  }

  function update() {
    document.documentElement.dataset.connection = connection.state;
    if (!trouble(connection) || banner.textContent) draw();
    else timer ||= setTimeout(draw, connection.state === "connecting" ? FIRST_GRACE_MS : GRACE_MS);
  }

  connection.on("status", update);
  update();
  return banner;
}
