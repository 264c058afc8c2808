// @ts-nocheck
/** The small screens of a room: waiting, being turned away, being open elsewhere. */

import { leave } from "./actions.js";
import { h } from "./dom.js";
import { packSize } from "./format.js";
import { link, messagePage, waitingPage } from "./frame.js";
import { button } from "./icons.js";
import { racersOf } from "./racers.js";
import { createTrack } from "./track.js";

/** @import { Screen } from "./context.js" */

/** @type {Record<string, [title: string, text: string]>} */
const REFUSALS = {
  no_such_room: [
    "No such room",
    "Check the code or the link. A room closes once it has stood empty for a while.",
  ],
  expired: ["This room has closed", "It stood idle for too long. A new one is a click away."],
  room_full: ["This room is full", "Every seat is taken, but you can still watch."],
  locked: ["This room is locked", "The host is not letting anyone else take a seat. You can still watch."],
  started: ["This race has already started", "You can take a seat in the next one, or just watch."],
  removed: ["You were removed from this room", "The host took your seat away."],
  solo: ["This is a solo game", "It has one seat, and that is taken."],
};
const FINAL = ["no_such_room", "expired", "removed", "solo"];
const WATCHABLE = ["room_full", "locked", "started"];

/**
 * @param {HTMLElement} root
 * @param {string} reason an error's `reason` or `code`, or the `reason` of a `left`
 * @param {{ code?: string, message?: string, join?: (next: boolean) => void }} [details]
 */
export function showRefusal(root, reason, { code, message = "", join } = {}) {
  const [title, text] = REFUSALS[reason] ?? ["Could not join the room", message];
  const final = FINAL.includes(reason);
  const next = reason === "started";
  messagePage(
    root,
    title,
    text,
    !final && button(next ? "Join the next race" : "Try again", () => join?.(next), { kind: "primary" }),
    WATCHABLE.includes(reason) && link("Watch", `/w/${code}`),
    link("Home", "/", final ? "primary" : ""),
  );
}

/** @type {Screen} */
export function showTaken(root, { connection }) {
  const text =
    "Your seat is now in another tab, or on another device. Nothing is lost, and you can take it back.";
  messagePage(
    root,
    "Open somewhere else",
    text,
    button("Play here", () => connection.reconnect(), { kind: "primary" }),
    link("Home", "/"),
  );
}

/** @type {Screen} */
export function showSoloWait(root, { rooms, signal }) {
  function update() {
    if (rooms.current?.deal !== "finding") waitingPage(root, "Dealing…");
    else waitingPage(root, "Finding a deal…", "The server is looking for one that it can prove winnable.");
  }
  rooms.on("change", ({ type }) => type === "room" && update(), signal);
  update();
}

/** @type {Screen} */
export function showNextRace(root, ctx, room) {
  const { connection, rooms, signal } = ctx;
  const track = createTrack({ total: packSize(connection.variant(room.variant)) });
  const main = messagePage(
    root,
    "You are in the next race",
    "This one is under way. Your seat opens with the rematch.",
    room.settings.spectators !== "off" && link("Watch meanwhile", `/w/${room.code}`, "primary"),
    button("Leave", () => leave(ctx)),
  );
  main.append(h("div", { class: "stack message aside" }, track.element, ctx.chat));
  const update = () => track.update(racersOf(rooms.current?.players ?? []));
  rooms.on("change", update, signal);
  update();
}
