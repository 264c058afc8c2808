// @ts-nocheck
/** The ways into a room: its link, code and QR code, and the link that only watches. */

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { button, iconButton } from "./icons.js";
import { copyButton, linkField, qrCode, shareUrl } from "./share.js";

/** @import { RoomContext } from "./context.js" */

/**
 * @param {Pick<RoomContext, "connection" | "signal">} ctx
 * @param {string} path @param {string} title @param {string} text @param {Node} [more] goes under the link
 */
export function openLink({ connection, signal }, path, title, text, more) {
  const { url, warning } = shareUrl(connection, path);
  const reach = warning ? h("p", { class: "note" }, warning) : qrCode(url);
  openDialog(
    title,
    [h("p", { class: "muted" }, text), reach, linkField(title, url, { kind: "primary" }), more],
    {
      signal,
    },
  );
}

/** @param {RoomContext} ctx */
export const openInvite = (ctx) =>
  openLink(
    ctx,
    `/r/${ctx.rooms.current?.code}`,
    "Invite link",
    "Whoever opens it gets a seat. A phone's camera can read the code.",
  );

/** @param {RoomContext} ctx */
function overlayLink({ connection, rooms }) {
  const { url } = shareUrl(connection, `/overlay/${rooms.current?.watch_code}`);
  const text = "Add this as a browser source. It shows the standings on a transparent background.";
  const content = h(
    "div",
    { class: "stack" },
    h("p", { class: "detail" }, text),
    linkField("Overlay link", url),
  );
  return h("details", null, h("summary", null, "Overlay for streaming"), content);
}

/** @param {RoomContext} ctx */
export const openWatchLink = (ctx) =>
  openLink(
    ctx,
    `/w/${ctx.rooms.current?.watch_code}`,
    "Watch link",
    "It shows the races but gives no seat, so it is safe to publish.",
    overlayLink(ctx),
  );

/** @param {RoomContext} ctx @param {import("../net/protocol.js").Room} room */
export function invitePanel(ctx, { code }) {
  const { rooms, signal } = ctx;
  const { url, warning } = shareUrl(ctx.connection, `/r/${code}`);
  const watchLink = button("Watch link", () => openWatchLink(ctx), { kind: "quiet small" });
  const locked = h("p", { class: "note" }, "The room is locked, so this link seats nobody new.");
  const showQr = !warning && iconButton("qr", "QR code", () => openInvite(ctx));

  function update() {
    watchLink.hidden = rooms.current?.settings.spectators === "off";
    locked.hidden = !rooms.current?.settings.locked;
  }
  rooms.on("change", update, signal);
  update();

  const heading = h(
    "h1",
    null,
    h("span", { class: "eyebrow" }, "Room code "),
    h("span", { class: "room-code" }, code),
  );
  return h(
    "section",
    { class: "panel invite", "aria-label": "Invite" },
    h(
      "div",
      { class: "stack" },
      heading,
      h("p", { class: "invite-link" }, url),
      warning && h("p", { class: "note" }, warning),
      locked,
      h(
        "div",
        { class: "row" },
        copyButton("Copy link", () => url, "primary"),
        showQr,
        watchLink,
      ),
    ),
    !warning && qrCode(url),
  );
}
