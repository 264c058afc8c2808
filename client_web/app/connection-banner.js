/** Says so, on every page, when the connection or the server's store is down, or something is not saved yet. */

import { facts, t } from "../i18n/index.js";
import { isAction } from "../net/letters.js";
import { element, render } from "../ui/render.js";

/** @import { Connection } from "../net/connection.js" */

/** Trouble that ends sooner than this is not worth an alarm. */
const GRACE_MS = 700;
const FIRST_GRACE_MS = 3000;
const KINDS = /** @type {const} */ (["finish", "leave", "rename", "chat"]);

/** @param {Connection} connection */
function trouble({ helloRefusal, state, available, outbox }) {
  if (helloRefusal) return helloRefusal.message;
  if (state === "connecting") return t("connection.connecting");
  if (state === "reconnecting") return t(navigator.onLine ? "connection.reconnecting" : "connection.offline");
  if (!available) return t("connection.cannotSave");
  return outbox.waitsForSeat ? t("unsaved.seatInUse") : "";
}

/** What is waiting in the outbox: the gravest kind only, as the banner has one line. @param {Connection} connection */
function unsaved({ outbox }) {
  const messages = outbox.overdue.map(({ message }) => message);
  const count = messages.filter(isAction).length;
  if (count) return t("unsaved.actions", { count });
  const kind = KINDS.find((each) => messages.some(({ type }) => type === each));
  return kind ? t(`unsaved.${kind}`) : "";
}

/** @param {Connection} connection */
export function createConnectionBanner(connection) {
  const banner = element("p", { class: "connection-banner", role: "status" });
  let timer = 0;

  function words() {
    const waiting = unsaved(connection);
    // On a phone, a second line would cover the top cards.
    const brief = waiting && connection.state === "reconnecting" && !connection.helloRefusal;
    return facts(brief ? t("unsaved.offline") : trouble(connection), waiting);
  }

  function draw() {
    clearTimeout(timer);
    timer = 0;
    render(banner, words());
  }

  function update() {
    document.documentElement.dataset.connection = connection.state;
    if (!words() || banner.textContent) draw();
    else timer ||= setTimeout(draw, connection.state === "connecting" ? FIRST_GRACE_MS : GRACE_MS);
  }

  connection.on("status", update);
  connection.outbox.on("change", update);
  update();
  return banner;
}
