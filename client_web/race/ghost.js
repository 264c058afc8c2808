/** The recorded run that a race is run against, as one more racer. */

import { moveCount } from "../games/results.js";
import { Timeline } from "../games/timeline.js";
import { t } from "../i18n/index.js";
import { after } from "../lib/timers.js";
import { Refusal } from "../net/refusal.js";
import { asGhost, ghostOf } from "./racers.js";
import { fetchRecord } from "./record.js";

/** @import { Ghost, Room, RunRecord } from "../net/protocol.js" */
/** @import { Entrant } from "./racers.js" */
/** @typedef {Pick<import("../ui/page.js").PageContext, "connection" | "signal">} Context */

const RETRY_MS = 3000;

/** @param {Context} ctx @param {Ghost} ghost @throws {Refusal} */
export async function loadGhost({ connection, signal }, { race, player }) {
  const record = await fetchRecord(race, signal);
  const run = record.players.find((each) => each.player === player);
  if (!run) throw new Refusal({ code: "not_found", message: t("ghost.unknown.text") });
  return new Timeline(connection.variant(record.variant), record, run);
}

/** A run as a ghost, at its result. What befell its player in their own race does not carry over. @param {RunRecord} run */
export const recordedGhost = (run) => asGhost({ ...run, moves: moveCount(run), removed: false });

/** A ghost in a race that is on. Until its run has loaded, it stands at its result. */
export class LiveGhost {
  /** @type {Timeline | null} */
  timeline = null;
  #ctx;

  /** @param {Context} ctx @param {Ghost | null} ghost @param {() => void} onLoad */
  constructor(ctx, ghost, onLoad) {
    this.#ctx = ctx;
    if (ghost) this.#load(ghost, onLoad);
  }

  /** It runs on the race's clock, so a reload finds it where it should be. @param {Room} room @returns {Entrant | null} */
  entrant(room) {
    const result = ghostOf(room);
    if (!result || !this.timeline) return result;
    const { place, rank, winner, home: goal } = result;
    if (room.phase === "finished") return { ...recordedGhost(this.timeline.run), place, winner };
    return asGhost({ ...this.timeline.progressAt(this.#elapsed(room)), removed: false, rank, goal });
  }

  /** @param {Room} room */
  position(room) {
    return this.timeline?.positions[this.timeline.doneAt(this.#elapsed(room))];
  }

  /** Its line on the chart, as far as it has come. @param {Room} room */
  curve(room) {
    return this.timeline?.curve.filter(([ms]) => ms <= this.#elapsed(room)) ?? [];
  }

  /** @param {Room} room */
  #elapsed({ phase, starts_at }) {
    return phase === "finished" ? Infinity : this.#ctx.connection.now() - (starts_at ?? 0);
  }

  /** @param {Ghost} ghost @param {() => void} onLoad */
  async #load(ghost, onLoad) {
    const { signal } = this.#ctx;
    try {
      this.timeline = await loadGhost(this.#ctx, ghost);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "not_found") after(RETRY_MS, () => this.#load(ghost, onLoad), signal);
      return;
    }
    if (!signal.aborted) onLoad();
  }
}
