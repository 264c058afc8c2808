/** The dialogs that hand out a link: to a seat, to a view of the room, or to anything else. */

import { t } from "../i18n/index.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/render.js";
import { linkField, qrCode, shareUrl } from "../ui/share.js";

/** @import { Room } from "../net/protocol.js" */
/** @typedef {Pick<import("../ui/page.js").PageContext, "connection" | "signal">} Context */

/**
 * @param {Context} ctx
 * @param {{ path: string, title: string, text: string }} link
 * @param {import("../ui/render.js").Child} [more] goes under the link
 */
export function openLink({ connection, signal }, { path, title, text }, more) {
  const { url, warning } = shareUrl(connection, path);
  const content = [
    h("p", { class: "muted" }, text),
    warning ? h("p", { class: "note" }, warning) : qrCode(url),
    linkField(title, url, { kind: "primary" }),
    more,
  ];
  openDialog(title, content, { signal });
}

/** @param {Context} ctx @param {Room} room */
export function openInviteLink(ctx, { code }) {
  openLink(ctx, { path: `/r/${code}`, title: t("links.invite"), text: t("links.invite.text") });
}

/** @param {Context} ctx @param {string} path */
export const overlayDetails = ({ connection }, path) =>
  h(
    "details",
    null,
    h("summary", null, t("links.overlay.summary")),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "detail" }, t("links.overlay.text")),
      linkField(t("links.overlay"), shareUrl(connection, path).url),
    ),
  );

/** @param {Context} ctx @param {Room} room */
export function openWatchLink(ctx, { watch_code }) {
  const link = { path: `/w/${watch_code}`, title: t("links.watch"), text: t("links.watch.text") };
  openLink(ctx, link, overlayDetails(ctx, `/overlay/${watch_code}`));
}

/** The page of the club or the tournament that a room belongs to. @param {Room["patron"] | undefined} patron */
export const patronPath = (patron) => patron && `/${patron.kind === "club" ? "l" : "t"}/${patron.code}`;
