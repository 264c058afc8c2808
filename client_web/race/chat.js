/** A room's chat, with quick reactions and mutes. */

import { isolate, t } from "../i18n/index.js";
import { Refusal } from "../net/refusal.js";
import { button, icon, iconButton } from "../ui/buttons.js";
import { problemLine, textForm } from "../ui/fields.js";
import { useStyles } from "../ui/loading.js";
import { playerName } from "../ui/names.js";
import { prefs } from "../ui/prefs.js";
import { element, h, render } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { keepTyping } from "./chat-dock.js";
import { openLineMenu } from "./line-menu.js";
import { isHeard, mutes } from "./mutes.js";

useStyles(import.meta.resolve("./race.css"));

/** @import { Room } from "../net/protocol.js" */
/** @typedef {Room["chat"][number]} Line */

const REACTIONS = /** @type {const} */ ({
  "👋": "reaction.hello",
  "🍀": "reaction.goodLuck",
  "👏": "reaction.wellPlayed",
  "🔥": "reaction.onFire",
  "😅": "reaction.close",
  "😱": "reaction.ohNo",
});
const LONGEST_LINE = 200;
/** A reader who is within this many pixels of the log's end is kept at its end. */
const NEAR_END = 48;

/** @param {Line} line @param {string} me @param {import("../ui/render.js").Child} control */
const chatLine = ({ id, player, name, text, spectator, program }, me, control) =>
  h(
    "p",
    { key: id, class: player === me && "mine" },
    h("b", null, playerName(name, program)),
    spectator && h("span", { class: "badge" }, t("chat.spectator")),
    // The mark keeps right-to-left words after a right-to-left name.
    "\u200e ",
    h("bdi", { class: Object.hasOwn(REACTIONS, text) && "reaction" }, text),
    control,
  );

/** @param {import("../net/letters.js").Letter} letter */
const unsentLine = ({ id, message }) =>
  message.type === "chat" &&
  h(
    "p",
    { key: id, class: "unsent" },
    h("span", { class: "badge" }, t("chat.unsent")),
    " ",
    h("bdi", null, message.text),
  );

/** For those who are muted, and have said something here. @param {Room | null} room */
function unmuteButtons(room) {
  const names = new Map(
    room?.chat.filter(({ player }) => mutes.has(player)).map(({ player, name }) => [player, name]),
  );
  const buttons = [...names].map(([player, name]) =>
    button(t("chat.unmuteOne", { name: isolate(name) }), () => mutes.set(player, false), {
      kind: "quiet small",
    }),
  );
  return names.size > 0 && h("div", { class: "row chat-muted" }, buttons);
}

/** @param {(emoji: string) => void} say */
const reactions = (say) =>
  Object.entries(REACTIONS).map(([emoji, meaning]) =>
    button(emoji, () => say(emoji), { kind: "quiet small", "aria-label": t(meaning), title: t(meaning) }),
  );

/** @param {(text: string, input: HTMLInputElement) => void} onSubmit */
const composer = (onSubmit) =>
  textForm(
    "joined",
    onSubmit,
    h("input", {
      class: "input",
      maxlength: LONGEST_LINE,
      dir: "auto",
      placeholder: t("chat.placeholder"),
      "aria-label": t("chat.message"),
      enterkeyhint: "send",
      autocomplete: "off",
    }),
    h("button", { class: "button square", "aria-label": t("chat.send") }, icon("send")),
  );

/**
 * An island that keeps itself current with whichever room the page is in.
 * @param {import("../ui/page.js").PageContext} ctx
 * @param {(room: Room) => string} [note] a line to show under the heading
 */
export function createChat(ctx, note) {
  const { connection, rooms, signal } = ctx;
  const root = element("section", { class: "chat", "aria-label": t("chat.title") });
  const log = element("div", {
    class: "chat-log",
    role: "log",
    "aria-label": t("chat.messages"),
    tabindex: 0,
    onscroll,
  });
  const box = element("div", { class: "chat-box" });
  const boxPlace = element("div", null, box);
  let problem = "";
  let atEnd = true;
  let attempts = 0;

  function onscroll() {
    atEnd = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END;
  }

  function keepAtEnd() {
    if (atEnd) log.scrollTop = log.scrollHeight;
  }

  /** @param {Room} room @param {Line} line */
  const menuButton = (room, line) =>
    iconButton("more", t("chat.lineMenu", { name: isolate(line.name) }), () =>
      openLineMenu(ctx, room, line, log),
    );

  function draw() {
    const { current: room } = rooms;
    const muted = prefs.get("chatMuted");
    const lines = (room?.chat ?? []).filter(
      (line) => line.player === connection.player || isHeard(line, connection.player),
    );
    const unsent = connection.outbox.overdue.filter((letter) => letter.room?.code === room?.code);
    const noted = room && note?.(room);
    log.dataset.empty = muted || room?.chat.length ? "" : t("chat.empty");
    render(
      log,
      lines.map((line) => chatLine(line, connection.player, room && menuButton(room, line))),
      unsent.map(unsentLine),
    );
    const mute = button(t(muted ? "chat.unmute" : "chat.mute"), () => prefs.set("chatMuted", !muted), {
      kind: "quiet small",
    });
    render(
      root,
      h("div", { class: "row spread" }, h("h2", { class: "eyebrow" }, t("chat.title")), mute),
      noted && h("p", { class: "detail" }, noted),
      muted && h("p", { class: "detail" }, t("chat.muted")),
      log,
      !muted && unmuteButtons(room),
      h("div", { class: "chat-reactions" }, reactions(say)),
      boxPlace,
    );
    render(box, composer(submit), problemLine(problem));
    keepAtEnd();
  }

  /** @param {string} text @returns {Promise<boolean>} whether it was sent, or will be */
  async function say(text) {
    atEnd = true;
    problem = "";
    draw();
    try {
      await connection.outbox.send({ type: "chat", text });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem = error.message;
      draw();
      return false;
    }
  }

  /** The latest line goes back into the box if it was not sent. @param {string} text @param {HTMLInputElement} input */
  async function submit(text, input) {
    if (!text.trim()) return;
    const attempt = ++attempts;
    input.value = "";
    if (!(await say(text)) && attempt === attempts) input.value ||= text;
  }

  rooms.on(
    "change",
    (cause) => {
      if (cause.type === "room" || cause.type === "chat") draw();
      if (cause.type === "chat" && isHeard(cause, connection.player)) sound("chat");
    },
    signal,
  );
  connection.outbox.on("change", draw, signal);
  mutes.onChange(draw, signal);
  prefs.subscribe(draw, signal);
  keepTyping(box, boxPlace, signal);
  new ResizeObserver(keepAtEnd).observe(log);
  return root;
}
