/** The player's devices: adding one by a private link, and signing them out. */

import { formatDuration, rich, t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { ask, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { linkField, shareUrl } from "../../ui/share.js";
import { accountLine, changeAccount, dayOf, deviceName } from "./credentials.js";
import { isSecured } from "./keeping.js";

/** @import { Account, Credential } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { AccountContext } from "./credentials.js" */

/** The secret is in the fragment, which browsers never send, and its QR code comes over the socket. @param {AccountContext} ctx */
async function openDeviceLink({ connection, signal, refresh }) {
  const { link, seconds } = await connection.request({ type: "device_link" }, { signal });
  const { url, warning } = shareUrl(connection, `/link#${link}`);
  /** @type {Child} */
  let picture = warning ? h("p", { class: "note" }, warning) : h("div", { class: "qr" });
  const content = () => [
    h(
      "p",
      null,
      rich("account.link.text", { time: formatDuration(seconds), b: (words) => h("b", null, words) }),
    ),
    picture,
    linkField(t("account.link"), url, { kind: "primary" }),
  ];
  const dialog = openDialog(t("account.otherDevice"), content, { signal });
  dialog.closed.addEventListener("abort", refresh, { signal });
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

/** @param {AccountContext} ctx @param {string} title @param {string} text @param {string} [device] without one, all others */
const signOut = (ctx, title, text, device) =>
  changeAccount(ctx, async () => {
    if (await ask({ title, text, yes: t("devices.signOut"), signal: ctx.signal }))
      await ctx.connection.request(device ? { type: "sign_out", device } : { type: "sign_out_others" });
  });

/** @param {AccountContext} ctx @param {Account} account @param {Credential} device */
function deviceLine(ctx, account, device) {
  const { id, seen_at } = device;
  const [name, isOwn] = [deviceName(device), id === account.device];
  const used = seen_at === null ? t("devices.notSeen") : t("devices.seen", { date: dayOf(seen_at) });
  const text = t(isOwn ? "devices.signOut.own" : "devices.signOut.other");
  // Without a way back in, signing this device out could lose the player.
  const control =
    (!isOwn || isSecured(account)) &&
    button(t("devices.signOut"), () => signOut(ctx, t("devices.signOut.title", { name }), text, id), {
      kind: "small",
      "aria-label": isOwn ? t("devices.signOut.ownLabel") : t("devices.signOut.label", { name }),
    });
  return accountLine(id, name, isOwn ? t("devices.own") : used, control);
}

/** @param {AccountContext} ctx @param {Account} account */
export function devicesPanel(ctx, account) {
  const isOwn = (/** @type {Credential} */ { id }) => Number(id === account.device);
  const lines = account.devices
    .toSorted((a, b) => isOwn(b) - isOwn(a))
    .map((each) => deviceLine(ctx, account, each));
  const signOutOthers = () => signOut(ctx, t("devices.signOutOthers.title"), t("devices.signOutOthers.text"));
  return h(
    "section",
    { key: "devices", class: "panel stack" },
    h("h2", null, t("devices.title")),
    h("ul", { class: "account-list", "aria-label": t("devices.title") }, lines),
    h(
      "div",
      { class: "row even" },
      button(t("account.otherDevice"), () => changeAccount(ctx, () => openDeviceLink(ctx)), { icon: "qr" }),
      lines.length > 1 && button(t("devices.signOutOthers"), signOutOthers),
    ),
  );
}
