/** Taking an identity to another device, and deleting it. */

import { ask, openDialog, toast } from "../../legacy/dialog.js";
import { h } from "../../legacy/dom.js";
import { button } from "../../legacy/icons.js";
import { linkField, shareUrl } from "../../legacy/share.js";
import { dropBookmark, unfinishedRoom } from "../../race/bookmark.js";

/** @import { PageContext } from "../../ui/page.js" */

/** The secret is in the fragment, which browsers never send, and its QR code comes over the socket. @param {PageContext} ctx */
function openDeviceLink({ connection, signal }) {
  const { url, warning } = shareUrl(connection, `/link#${connection.token}`);
  const picture = h("div", { class: "qr" });
  if (!warning)
    connection.request({ type: "qr", text: url }).then(
      ({ svg }) =>
        picture.replaceWith(
          h("img", {
            class: "qr",
            src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
            alt: "QR code of the link",
          }),
        ),
      () => picture.remove(),
    );
  const content = [
    h(
      "p",
      null,
      "Open this link on the other device, or keep it as a spare key. ",
      h("b", null, "Keep it private:"),
      " whoever has it can play as you, and delete your data.",
    ),
    warning ? h("p", { class: "note" }, warning) : picture,
    linkField("Private link", url, { kind: "primary" }),
  ];
  openDialog("Use another device", content, { signal });
}

/** @param {PageContext} ctx */
async function forget({ connection, signal }) {
  const text =
    "Your name, streak, times, leaderboard entries and league memberships go for good, on every device. Your moves stay in past races' replays, without your name.";
  if (!(await ask({ title: "Delete your data?", text, yes: "Delete", no: "Keep it", signal }))) return;
  try {
    await connection.request({ type: "forget" });
    dropBookmark(unfinishedRoom() ?? "");
    toast("Your data is deleted. You are a new guest now.");
  } catch (refusal) {
    toast(/** @type {Error} */ (refusal).message);
  }
}

/** @param {PageContext} ctx */
export const accountPanel = (ctx) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, "Your data"),
    h(
      "p",
      { class: "small muted" },
      "There is no account: this browser holds the only key. A private link takes it to another device.",
    ),
    h(
      "div",
      { class: "row even" },
      button("Use another device", () => openDeviceLink(ctx), { icon: "qr" }),
      button("Delete my data", () => forget(ctx), { kind: "danger" }),
    ),
  );
