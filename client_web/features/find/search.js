/** Keeps the player in the queue, across reconnects, until a match comes or the page is left. */

import { t } from "../../i18n/index.js";
import { after } from "../../lib/timers.js";
import { sound } from "../../ui/sound.js";

/** @import { Offer, Queued, Room } from "../../net/protocol.js" */
/** @import { Refusal } from "../../net/refusal.js" */

const RETRY_MS = 1500;

export class Search {
  isOn = false;
  /** @type {Queued | null} */
  queued = null;
  /** When the wait began, by the server's clock. A reconnect does not begin it again. */
  since = 0;
  /** @type {Offer | null} */
  offer = null;
  /** Why it has stopped by itself. */
  failure = "";

  #ctx;
  #variant;
  #redraw;

  /** @param {import("../../ui/page.js").PageContext} ctx @param {string} variant @param {() => void} redraw */
  constructor(ctx, variant, redraw) {
    const { connection, signal } = ctx;
    this.#ctx = ctx;
    this.#variant = variant;
    this.#redraw = redraw;
    connection.on("welcome", () => this.#ask(), signal);
    connection.on("room", (room) => this.#onRoom(room), signal);
    connection.on("offer", (offer) => Object.assign(this, { offer }), signal);
    connection.on(
      "unqueued",
      ({ reason }) => reason === "elsewhere" && this.#fail(t("find.elsewhere")),
      signal,
    );
    signal.addEventListener("abort", () => this.stop());
  }

  start() {
    Object.assign(this, { isOn: true, failure: "" });
    this.#ask();
    this.#redraw();
  }

  /** The server also gives up a match that is on its way here. */
  stop() {
    if (this.isOn) this.#ctx.connection.send({ type: "unqueue" });
    this.isOn = false;
  }

  #ask() {
    const { connection, signal } = this.#ctx;
    if (!this.isOn || connection.state !== "open") return;
    connection.request({ type: "queue", variant: this.#variant }, { signal }).then(
      (queued) => {
        this.queued = queued;
        this.since ||= queued.queued_at;
      },
      (/** @type {Refusal} */ refusal) => {
        // After a lost connection, the next welcome asks again.
        if (signal.aborted || refusal.code === "connection_lost") return;
        if (refusal.code === "unavailable") after(RETRY_MS, () => this.#ask(), signal);
        else this.#fail(refusal.message);
      },
    );
  }

  /** @param {Room} room */
  #onRoom(room) {
    // Until `queued`, a snapshot can only be of the room that the player has just come from.
    if (!this.isOn || !this.queued || room.kind !== "match") return;
    this.isOn = false;
    sound("join");
    this.#ctx.rooms.adopt(room);
    this.#ctx.navigate(`/r/${room.code}`, { replace: true });
  }

  /** @param {string} failure */
  #fail(failure) {
    Object.assign(this, { failure, isOn: false, since: 0, offer: null });
    this.#redraw();
  }
}
