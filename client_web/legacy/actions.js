// @ts-nocheck
/** What a player can do to a room that deserves a second thought. */

import { ask, toast } from "./dialog.js";
import { isolate } from "./format.js";

/** @import { RoomContext } from "./context.js" */

/**
 * Makes a page's `command`, which sends a message or tells the player why it came to nothing.
 * @param {import("../ui/page.js").PageContext} ctx
 * @param {string[]} [sentElsewhere] the types of other messages whose refusals the player should hear of
 * @returns {RoomContext["command"]}
 */
export function commander({ connection, rooms, signal }, sentElsewhere = []) {
  const types = new Set(sentElsewhere);
  connection.on("error", ({ re, message }) => types.has(re) && toast(message), signal);
  return (message) => {
    types.add(message.type);
    const sent = rooms.live && connection.send(message);
    if (!sent) toast("There is no connection just now. Try again in a moment.");
    return sent;
  };
}

/** @param {RoomContext} ctx @param {string} race */
export async function finish({ rooms, command, signal }, race) {
  const text = "Your run ends where it stands, and counts by the most cards that you had home.";
  const sure = await ask({ title: "Finish your run?", text, yes: "Finish", no: "Keep playing", signal });
  if (sure && rooms.me?.status === "playing") command({ type: "finish", race });
}

/** @param {RoomContext} ctx */
export async function leave({ rooms, command, navigate, signal }) {
  if (rooms.me?.status !== "playing") {
    if (rooms.live) command({ type: "leave" });
    else navigate("/");
    return;
  }
  const text = "Your run ends where it stands, and you give up your seat.";
  if (await ask({ title: "Leave the game?", text, yes: "Leave", no: "Keep playing", signal }))
    command({ type: "leave" });
}

/** @param {RoomContext} ctx @param {{ player: string, name: string, bot?: string | null }} whom */
export async function remove({ command, signal }, { player, name, bot }) {
  const question = {
    title: "Remove this player?",
    text: `${isolate(name)} will not be able to come back.`,
    yes: "Remove",
    signal,
  };
  if (bot || (await ask(question))) command({ type: "remove", player });
}

/** @param {RoomContext} ctx @param {{ player: string, name: string }} whom */
export async function promote({ command, signal }, { player, name }) {
  const text = `${isolate(name)} will choose the settings and start the races, in your place.`;
  if (await ask({ title: "Hand over the room?", text, yes: "Make host", signal }))
    command({ type: "promote", player });
}
