/** /link#<token>: brings an identity to this device, once its owner has agreed to give up the one that is here. */

import { isolate } from "../../legacy/format.js";
import { link, messagePage, waitingPage } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { dropBookmark, unfinishedRoom } from "../../race/bookmark.js";

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, { connection, navigate, signal }) {
  /** @param {string} token */
  function become(token) {
    waitingPage(root, "Switching…");
    dropBookmark(unfinishedRoom() ?? "");
    connection.on("welcome", () => navigate("/me", { replace: true }), signal);
    connection.become(token);
  }

  /** @param {string} token @param {{ player: string, name: string }} owner */
  function offer(token, { player, name }) {
    if (player === connection.player) return navigate("/me", { replace: true });
    messagePage(
      root,
      `Play as ${isolate(name)} here?`,
      `This device now plays as ${isolate(connection.name)}. Switching leaves that player's streak and results behind. To keep a way back, cancel and save this device's own link first.`,
      button("Switch player", () => become(token), { kind: "primary" }),
      link("Cancel", "/me"),
    );
  }

  /** @param {string} token */
  async function check(token) {
    waitingPage(root, "Checking the link…");
    try {
      const owner = await connection.request({ type: "identify", token });
      if (!signal.aborted) offer(token, owner);
    } catch (refusal) {
      if (signal.aborted) return;
      const { code, message } = /** @type {import("../../net/refusal.js").Refusal} */ (refusal);
      if (code === "not_found" || code === "bad_message") {
        const text = "It may have been cut short, or its player deleted. Nothing on this device has changed.";
        messagePage(root, "This link does not work", text, link("Home", "/", "primary"));
      } else {
        const retry = button("Try again", () => check(token), { kind: "primary" });
        messagePage(root, "The link could not be checked", message, retry);
      }
    }
  }

  function read() {
    // Whatever a chat program adds after the token is no part of it.
    const [token] = /[\w-]+\.[\w-]+/.exec(location.hash) ?? [""];
    history.replaceState(null, "", location.pathname);
    check(token);
  }

  addEventListener("hashchange", read, { signal });
  read();
}
