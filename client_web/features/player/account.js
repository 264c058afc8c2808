/** Taking an identity to another device, and deleting it. */

import { rich, t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { ask, openDialog, toast } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { linkField, shareUrl } from "../../ui/share.js";

/** @import { Child } from "../../ui/render.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** The secret is in the fragment, which browsers never send, and its QR code comes over the socket. @param {PageContext} ctx */
async function openDeviceLink({ connection, signal }) {
  const { url, warning } = shareUrl(connection, `/link#${connection.token}`);
  /** @type {Child} */
  let picture = warning ? h("p", { class: "note" }, warning) : h("div", { class: "qr" });
  const content = () => [
    h("p", null, rich("account.link.text", { b: (words) => h("b", null, words) })),
    picture,
    linkField(t("account.link"), url, { kind: "primary" }),
  ];
  const dialog = openDialog(t("account.otherDevice"), content, { signal });
  if (warning) return;

  const qr = await connection.request({ type: "qr", text: url }, { signal: dialog.closed }).catch(() => null);
  picture =
    qr &&
    h("img", {
      class: "qr",
      src: `data:image/svg+xml,${encodeURIComponent(qr.svg)}`,
      alt: t("share.qrCode"),
    });
  dialog.redraw();
}

/** @param {PageContext} ctx */
async function deleteData({ connection, signal }) {
  const question = {
    title: t("account.delete.title"),
    text: t("account.delete.text"),
    yes: t("account.delete.yes"),
    no: t("account.delete.no"),
  };
  if (!(await ask({ ...question, signal }))) return;
  try {
    await connection.request({ type: "forget" });
  } catch (refusal) {
    toast(/** @type {Error} */ (refusal).message);
  }
}

/** @param {PageContext} ctx */
export const accountPanel = (ctx) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("account.title")),
    h("p", { class: "small muted" }, t("account.text")),
    h(
      "div",
      { class: "row even" },
      button(t("account.otherDevice"), () => openDeviceLink(ctx), { icon: "qr" }),
      button(t("account.delete"), () => deleteData(ctx), { kind: "danger" }),
    ),
  );
