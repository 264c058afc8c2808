/** What can be done about a line of chat: mute its author, delete it, or remove them. */

import { isolate, t } from "../i18n/index.js";
import { button } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/render.js";
import { banQuestion, createCommand, remove } from "./actions.js";
import { mutes } from "./mutes.js";

/** @import { Room } from "../net/protocol.js" */

/**
 * A spectator, or someone who has left, is in no roster: their lines are all that the host has.
 * @param {import("../ui/page.js").PageContext} ctx @param {Room} room @param {Room["chat"][number]} line
 * @param {HTMLElement} log takes the focus afterwards, since the line may be gone
 */
export function openLineMenu(ctx, { code, host, patron }, { id, player, name, text }, log) {
  const { connection, rooms, signal } = ctx;
  const command = createCommand(ctx);
  const isOwn = player === connection.player;
  const isHost = host === connection.player && Boolean(rooms.me);
  let isModerator = false;

  /** @param {string} label @param {() => unknown} action @param {string} [kind] */
  function item(label, action, kind) {
    const choose = async () => {
      dialog.close();
      await action();
      log.focus({ preventScroll: true });
    };
    return button(label, choose, { kind });
  }

  const content = () => [
    h("p", { class: "note" }, h("bdi", null, text)),
    !isOwn && item(t("chat.muteOne", { name: isolate(name) }), () => mutes.set(player, true)),
    (isOwn || isHost || isModerator) &&
      item(t("chat.delete"), () => command({ type: "delete_line", line: id })),
    !isOwn &&
      (patron ? isModerator : isHost) &&
      item(
        t(`chat.remove.${patron?.kind ?? "room"}`, { name: isolate(name) }),
        () =>
          remove(
            { command, signal },
            { player, name },
            patron?.kind === "club" ? banQuestion(name) : undefined,
          ),
        "danger",
      ),
  ];
  const dialog = openDialog(isolate(name), content, { signal });
  if (patron)
    connection.request({ type: "peek", code }, { signal: dialog.closed }).then(
      (access) => {
        isModerator = access.may_moderate;
        dialog.redraw();
      },
      () => {}, // The menu then offers what it offers anyone.
    );
}
