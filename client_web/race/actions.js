/** What a player can do to a room. Whatever cannot be undone asks first. */

import { isolate, t } from "../i18n/index.js";
import { Refusal } from "../net/refusal.js";
import { ask, toast } from "../ui/dialog.js";
import { dropBookmark } from "./bookmark.js";
import { patronPath } from "./links.js";

/** @import { Racer } from "./racers.js" */
/** @import { RoomContext } from "./screens.js" */

/**
 * Makes a page's `command`, which sends a message to the room and says whether it was carried out.
 * If it was not, the player has been told why. With `insist`, one whose answer is lost with the connection is sent again.
 * @param {import("../ui/page.js").PageContext} ctx
 * @returns {RoomContext["command"]}
 */
export const createCommand =
  ({ connection, rooms, signal }) =>
  async (message, { insist } = {}) => {
    if (!rooms.live) {
      toast(t("connection.notNow"));
      return false;
    }
    for (;;) {
      try {
        await connection.request(message);
        return true;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "connection_lost") {
          toast(error.message);
          return false;
        }
        // It may well have been carried out before the connection broke. The room will show it, once it is back.
        if (!insist) return false;
        await new Promise((resolve) =>
          rooms.on("change", ({ type }) => type === "room" && resolve(null), signal),
        );
      }
    }
  };

/** Whether the player's run is going, and they have not asked to end it. @param {RoomContext} ctx */
export const isPlaying = ({ connection, rooms }) =>
  rooms.me?.status === "playing" &&
  !connection.outbox.unsent(
    ({ message }) => message.type === "finish" && message.race === rooms.current?.race,
  ).length;

/** @param {RoomContext} ctx @param {string} race */
export async function finish(ctx, race) {
  const { connection, signal } = ctx;
  const question = {
    title: t("finish.title"),
    text: t("finish.text"),
    yes: t("race.finish"),
    no: t("race.keepPlaying"),
  };
  if ((await ask({ ...question, signal })) && isPlaying(ctx)) connection.outbox.add({ type: "finish", race });
}

/** @param {RoomContext} ctx */
export async function leave(ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  if (isPlaying(ctx)) {
    const question = {
      title: t("leave.title"),
      text: t(rooms.current?.settings.rated ? "leave.text.rated" : "leave.text"),
      yes: t("room.leave"),
      no: t("race.keepPlaying"),
    };
    if (!(await ask({ ...question, signal }))) return;
  }
  const { code, patron } = rooms.current ?? {};
  if (code) {
    connection.outbox.add({ type: "leave", code, at: Math.round(connection.now()) });
    // Out at once, so that no later word of the room is taken for a seat that is still held.
    rooms.exit();
    dropBookmark(code);
  }
  navigate(patronPath(patron) ?? "/", { replace: true });
}

/** @param {string} name */
export const removalQuestion = (name) => ({
  title: t("remove.title"),
  text: t("remove.text", { name: isolate(name) }),
  yes: t("remove.yes"),
});

/** @param {string} name */
export const banQuestion = (name) => ({
  title: t("club.ban.title"),
  text: t("club.ban.text", { name: isolate(name) }),
  yes: t("club.ban"),
});

/**
 * @param {Pick<RoomContext, "command" | "signal">} ctx @param {{ player: string, name: string, bot?: Racer["bot"] }} target
 * @returns {Promise<boolean>} whether they were removed
 */
export async function remove({ command, signal }, { player, name, bot }, question = removalQuestion(name)) {
  if (!bot && !(await ask({ ...question, signal }))) return false;
  return command({ type: "remove", player });
}

/** @param {RoomContext} ctx @param {Racer} racer */
export async function promote({ command, signal }, { player, name }) {
  const question = {
    title: t("promote.title"),
    text: t("promote.text", { name: isolate(name) }),
    yes: t("promote.yes"),
  };
  if (await ask({ ...question, signal })) command({ type: "promote", player });
}
