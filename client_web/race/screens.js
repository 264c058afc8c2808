/**
 * A page that is in a room shows one screen at a time, such as the lobby or the results.
 * A screen fills its `root`, and keeps itself current until its `ctx.signal` aborts.
 */

import { t } from "../i18n/index.js";
import { button, linkButton } from "../ui/buttons.js";
import { focusMain, showMessage } from "../ui/page.js";
import { element } from "../ui/render.js";

/** @import { ClientMessage, Room } from "../net/protocol.js" */
/** @import { PageContext } from "../ui/page.js" */

/**
 * @typedef {object} RoomTools
 * @property {HTMLElement} chat one for all screens, so that a half-typed line survives the change
 * @property {(message: ClientMessage, options?: { insist?: boolean }) => Promise<boolean>} command see `createCommand` in actions.js
 */
/** @typedef {PageContext & RoomTools} RoomContext */
/** `playAgain` goes on to the next race, on the same deal or not. @typedef {RoomContext & { playAgain: (sameDeal: boolean) => void }} SeatContext */
/**
 * @template [Context=RoomContext]
 * @typedef {(root: HTMLElement, ctx: Context, room: Room) => void} Screen
 */

/** @template {PageContext} Context */
export class Screens {
  /** @type {Screen<Context> | null} */
  current = null;
  #race = "";
  #life = new AbortController();
  #root;
  #ctx;

  /** @param {HTMLElement} root @param {Context} ctx */
  constructor(root, ctx) {
    this.#root = root;
    this.#ctx = ctx;
    ctx.signal.addEventListener("abort", () => this.#life.abort());
  }

  /** Does nothing if that screen is already showing that race. @param {Screen<Context>} screen @param {Room} room */
  show(screen, room) {
    if (this.#ctx.signal.aborted || (screen === this.current && room.race === this.#race)) return;
    const root = this.clear();
    this.current = screen;
    this.#race = room.race;
    screen(root, { ...this.#ctx, signal: this.#life.signal }, room);
    scrollTo(0, 0);
    focusMain(root);
  }

  /** Ends the current screen, and returns an empty root for whatever is shown in its place. */
  clear() {
    // Chat moves a line that is being typed out of the way first.
    this.#root.dispatchEvent(new Event("screenchange", { bubbles: true }));
    this.#life.abort();
    this.#life = new AbortController();
    this.current = null;
    const root = element("div");
    this.#root.replaceChildren(root);
    return root;
  }
}

/**
 * Calls `draw` with the room now, and whenever it changes while it still holds the same race.
 * @param {Pick<PageContext, "rooms" | "signal">} ctx @param {Room} room @param {(room: Room) => void} draw
 * @returns {() => void} draws again, for when something other than the room has changed
 */
export function followRace({ rooms, signal }, { race }, draw) {
  const redraw = () => {
    if (rooms.current?.race === race && !signal.aborted) draw(rooms.current);
  };
  rooms.on("change", redraw, signal);
  redraw();
  return redraw;
}

/** For a tab whose seat another has taken. @type {Screen<PageContext>} */
export function showSeatTaken(root, { connection }) {
  showMessage(
    root,
    t("seatTaken.title"),
    t("seatTaken.text"),
    button(t("seatTaken.playHere"), () => connection.reconnect(), { kind: "primary" }),
    linkButton(t("common.home"), "/"),
  );
}
