/** The ways back to a player whose device is lost: a recovery code, and passkeys. */

import { rich, t } from "../../i18n/index.js";
import { button, iconButton } from "../../ui/buttons.js";
import { ask, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";
import { copyButton } from "../../ui/share.js";
import { accountLine, changeAccount, dayOf, deviceName } from "./credentials.js";
import { addPasskey, passkeysWork } from "./passkeys.js";

/** @import { Account, Credential } from "../../net/protocol.js" */
/** @import { AccountContext } from "./credentials.js" */

/** @param {Account} account */
export const isSecured = ({ recovery_code_at, passkeys }) => recovery_code_at !== null || passkeys.length > 0;

/** @param {AccountContext} ctx @param {Account} account */
async function makeCode({ connection, signal }, { recovery_code_at }) {
  const question = { title: t("recovery.replace.title"), text: t("recovery.replace.text"), signal };
  if (recovery_code_at !== null && !(await ask({ ...question, yes: t("recovery.replace") }))) return;
  const { code } = await connection.request({ type: "recovery_code" }).catch((refusal) => {
    if (refusal.temporary) openDialog(t("recovery.unseen.title"), h("p", null, t("recovery.unseen.text")));
    throw refusal;
  });
  // Not closed with the page: the old code has gone, and this is the only sight of the new one.
  openDialog(
    t("recovery.yours"),
    ({ close }) => [
      h("p", null, rich("recovery.text", { b: (words) => h("b", null, words) })),
      h("p", { class: "recovery-code", dir: "ltr", translate: "no" }, code),
      h(
        "div",
        { class: "row even" },
        copyButton(t("recovery.copy"), code),
        button(t("recovery.saved"), close, { kind: "primary" }),
      ),
    ],
    { sticky: true },
  );
}

/** @param {AccountContext} ctx @param {Account} account @param {Credential} passkey */
function passkeyLine(ctx, account, passkey) {
  const title = t("passkey.named", { device: deviceName(passkey) });
  const isLast = account.passkeys.length === 1 && account.recovery_code_at === null;
  async function remove() {
    const text = t(isLast ? "passkey.remove.last" : "passkey.remove.text");
    if (
      await ask({ title: t("passkey.remove.title"), text, yes: t("passkey.remove.yes"), signal: ctx.signal })
    )
      await ctx.connection.request({ type: "remove_passkey", passkey: passkey.id });
  }
  return accountLine(
    passkey.id,
    title,
    t("passkey.dates", { added: dayOf(passkey.added_at ?? 0), used: dayOf(passkey.seen_at ?? 0) }),
    iconButton("close", t("passkey.remove", { device: deviceName(passkey) }), () =>
      changeAccount(ctx, remove),
    ),
  );
}

/** @param {AccountContext} ctx @param {Account} account */
export function keepingPanel(ctx, account) {
  const { recovery_code_at, passkeys } = account;
  const newCode = () => changeAccount(ctx, () => makeCode(ctx, account));
  const newPasskey = () => changeAccount(ctx, () => addPasskey(ctx.connection, ctx.signal));
  const codeLine =
    recovery_code_at !== null &&
    accountLine(
      "code",
      t("recovery.title"),
      t("recovery.made", { date: dayOf(recovery_code_at) }),
      button(t("recovery.replace"), newCode, { kind: "small" }),
    );
  const lines = [codeLine, ...passkeys.map((passkey) => passkeyLine(ctx, account, passkey))];
  return h(
    "section",
    { key: "keeping", class: "panel stack" },
    h("h2", null, t("keep.title")),
    h("p", { class: "small muted" }, t(isSecured(account) ? "keep.secured" : "keep.unsecured")),
    isSecured(account) && h("ul", { class: "account-list", "aria-label": t("keep.ways") }, lines),
    (!codeLine || passkeysWork()) &&
      h(
        "div",
        { class: "row even" },
        !codeLine && button(t("recovery.make"), newCode, { kind: isSecured(account) ? "" : "primary" }),
        passkeysWork() && button(t("passkey.add"), newPasskey),
      ),
  );
}
