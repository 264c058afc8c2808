/** /link#<secret>: brings an identity to this device, once its owner has agreed to give up the one that is here. */

import { isolate, t } from "../../i18n/index.js";
import { currentPath } from "../../lib/site.js";
import { button, linkButton } from "../../ui/buttons.js";
import { showMessage, showWaiting } from "../../ui/page.js";
import { signIn } from "./sign-in.js";

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, { connection, navigate, signal }) {
  const toOwnPage = () => navigate("/me", { replace: true });

  /** @param {string} token */
  function switchTo(token) {
    showWaiting(root, t("link.switching"));
    signIn(connection, { link: token }).then(
      (switched) => signal.aborted || (switched ? connection.on("welcome", toOwnPage, signal) : toOwnPage()),
      (refusal) => signal.aborted || explain(token, refusal),
    );
  }

  /** @param {string} token @param {import("../../net/protocol.js").Identified} owner */
  function offer(token, { player, name }) {
    if (player === connection.player) return toOwnPage();
    showMessage(
      root,
      t("link.offer.title", { name: isolate(name) }),
      t("link.offer.text", { name: isolate(connection.name) }),
      button(t("link.switch"), () => switchTo(token), { kind: "primary" }),
      button(t("common.cancel"), toOwnPage),
    );
  }

  /** @param {string} token @param {import("../../net/refusal.js").Refusal} refusal */
  function explain(token, { code, message }) {
    if (code === "not_found" || code === "bad_message")
      showMessage(
        root,
        t("link.broken.title"),
        t("link.broken.text"),
        linkButton(t("common.home"), "/", { kind: "primary" }),
      );
    else
      showMessage(
        root,
        t("link.unchecked"),
        message,
        button(t("common.tryAgain"), () => check(token), { kind: "primary" }),
      );
  }

  /** @param {string} token */
  function check(token) {
    showWaiting(root, t("link.checking"));
    connection.request({ type: "identify", token }, { signal }).then(
      (owner) => offer(token, owner),
      (refusal) => signal.aborted || explain(token, refusal),
    );
  }

  function readAddress() {
    // Whatever a chat program adds after the token is no part of it.
    const [token] = /[\w-]+\.[\w-]+/.exec(location.hash || history.state?.offered) ?? [""];
    // It leaves the address, and stays with this history entry until the question is answered, through a reload too.
    history.replaceState({ ...history.state, offered: token }, "", location.pathname);
    check(token);
  }

  // The next page's entry starts as a copy of this one's.
  signal.addEventListener("abort", () => {
    if (!currentPath().startsWith("/link")) history.replaceState({ ...history.state, offered: null }, "");
  });
  addEventListener("hashchange", readAddress, { signal });
  readAddress();
}
