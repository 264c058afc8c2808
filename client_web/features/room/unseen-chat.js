/** Where the lobby's chat is below the fold, the latest line shows by the Ready button. */

import { isolate, t } from "../../i18n/index.js";
import { isHeard } from "../../race/mutes.js";
import { button } from "../../ui/buttons.js";
import { nameInText } from "../../ui/names.js";
import { element, render } from "../../ui/render.js";

/** The share of the window's foot that the Ready button's bar can cover. */
const COVERED = "0px 0px -20% 0px";

/** An island. @param {import("../../race/screens.js").RoomContext} ctx */
export function createUnseenChat({ chat, connection, rooms, signal }) {
  const root = element("div", { class: "unseen-chat" });
  let inView = false;

  const observer = new IntersectionObserver(
    (entries) => {
      inView = entries[entries.length - 1].isIntersecting;
      if (inView) render(root);
    },
    { rootMargin: COVERED, threshold: 0.5 },
  );
  observer.observe(chat);
  signal.addEventListener("abort", () => observer.disconnect());

  function goToChat() {
    chat.scrollIntoView({ block: "center" });
    render(root);
  }

  rooms.on(
    "change",
    (line) => {
      // The line may have been deleted.
      if (line.type === "room") render(root);
      if (line.type !== "chat" || inView || !isHeard(line, connection.player)) return;
      const words = t("news.chat", { name: nameInText(line), text: isolate(line.text) });
      render(root, button(words, goToChat, { kind: "small", icon: "chat" }));
    },
    signal,
  );
  return root;
}
