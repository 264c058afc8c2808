// @ts-nocheck
/**
 * The chat of the room that `rooms` is in, with quick reactions and a mute. It keeps itself current.
 *
 *   panel.append(createChat(ctx))
 */

import { prefs } from "../ui/prefs.js";
import { sound } from "../ui/sound.js";
import { h } from "./dom.js";
import { button, icon } from "./icons.js";
import { liveList } from "./live.js";
import { nameOf } from "./racers.js";

/** @import { ChatLine } from "../net/protocol.js" */

const REACTIONS = {
  "👋": "Hello",
  "🍀": "Good luck",
  "👏": "Well played",
  "🔥": "On fire",
  "😅": "That was close",
  "😱": "Oh no",
};
const NEAR_END = 48;

/** @param {Pick<import("../ui/page.js").PageContext, "connection" | "rooms" | "signal">} ctx */
export function createChat({ connection, rooms, signal }) {
  const log = h("div", { class: "chat-log", role: "log", "aria-label": "Messages", tabindex: 0 });
  const problem = h("p", { class: "problem", role: "alert" });
  const input = h("input", {
    class: "input",
    maxlength: 200,
    dir: "auto",
    placeholder: "Say something",
    "aria-label": "Message",
    enterkeyhint: "send",
    autocomplete: "off",
  });
  const mute = button("Mute", () => prefs.set("chatMuted", !prefs.get("chatMuted")), { kind: "quiet small" });
  let lastTyped = "";
  let following = true;

  const showLines = liveList(log, (/** @type {ChatLine} */ { player, name, text, spectator }) =>
    h(
      "p",
      { class: player === connection.player && "mine" },
      h("b", null, nameOf(name)),
      spectator && h("span", { class: "badge" }, "watching"),
      // The mark keeps right-to-left words after a right-to-left name.
      "\u200e ",
      h("bdi", { class: Object.hasOwn(REACTIONS, text) && "reaction" }, text),
    ),
  );

  function follow() {
    if (following) log.scrollTop = log.scrollHeight;
  }

  function update() {
    const muted = prefs.get("chatMuted");
    mute.replaceChildren(muted ? "Unmute" : "Mute");
    log.dataset.empty = muted ? "Chat is muted." : "No messages yet.";
    showLines((rooms.current?.chat ?? []).filter(({ player }) => !muted || player === connection.player));
    follow();
  }

  /** @param {string} text */
  function say(text) {
    const sent = rooms.live && connection.send({ type: "chat", text });
    problem.replaceChildren(sent ? "" : "Not sent: there is no connection just now.");
    following = true;
    lastTyped = "";
    return sent;
  }

  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    if (!input.value.trim() || !say(input.value)) return;
    lastTyped = input.value;
    input.value = "";
  }

  rooms.on(
    "change",
    ({ type, player }) => {
      if (type === "room" || type === "chat") update();
      if (type === "chat" && player !== connection.player && !prefs.get("chatMuted")) sound("chat");
    },
    signal,
  );
  connection.on(
    "error",
    ({ re, message }) => {
      if (re !== "chat") return;
      problem.replaceChildren(message);
      input.value ||= lastTyped;
    },
    signal,
  );
  prefs.subscribe(update, signal);
  log.addEventListener("scroll", () => {
    following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  });
  new ResizeObserver(follow).observe(log);

  const reactions = Object.entries(REACTIONS).map(([emoji, meaning]) =>
    h(
      "button",
      {
        type: "button",
        class: "button quiet small",
        "aria-label": meaning,
        title: meaning,
        onclick: () => say(emoji),
      },
      emoji,
    ),
  );
  return h(
    "section",
    { class: "chat", "aria-label": "Chat" },
    h("div", { class: "row spread" }, h("h2", { class: "eyebrow" }, "Chat"), mute),
    log,
    h("div", { class: "chat-reactions" }, reactions),
    h(
      "form",
      { class: "joined", onsubmit },
      input,
      h("button", { class: "button square", "aria-label": "Send" }, icon("send")),
    ),
    problem,
  );
}
