/** A recorded run, played again under its race's rules, so that any moment of it is a look-up. */

import { opening, played } from "./deal.js";
import { cardsHome, status } from "./game.js";

/** @import { RaceRecord, RunRecord } from "../net/protocol.js" */
/** @import { Deal } from "./deal.js" */
/** @import { Position, Variant } from "./game.js" */

/** @param {unknown} value @returns {value is number} */
export const isCount = (value) => Number.isInteger(value) && Number(value) >= 0;

/** How many items of an ascending list are at most `limit`. @param {ArrayLike<number>} sorted @param {number} limit */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Null for text that is no action, too. @param {Variant} variant @param {Deal} dealt @param {Position} start @param {string} action */
function play(variant, dealt, start, action) {
  try {
    return played(variant, dealt, start, action);
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
}

export class Timeline {
  /** @type {string[]} */
  actions = [];
  /** When each action was made. @type {number[]} */
  times = [];
  /** The deal, then the position after each action. @type {Position[]} */
  positions;
  /** The times at which the count of cards home changed, and to what. @type {[ms: number, home: number][]} */
  curve = [];
  /** False if the run has an action that the rules forbid. The timeline then stops short of it. */
  legal;

  /** For each position, the most cards home so far and when they first were. */
  #bests = [{ home: 0, time_ms: 0 }];
  /** The position after each action that has not been taken back. @type {Position[]} */
  #standing = [];
  /** How many of those the undo rule lets the player take back. */
  #undoable = 0;
  #variant;
  #record;

  /** @param {Variant} variant @param {RaceRecord} record @param {RunRecord} run which may have been tampered with */
  constructor(variant, record, run) {
    this.run = run;
    this.#variant = variant;
    this.#record = record;
    this.positions = [opening(variant, record)];
    this.legal = Array.isArray(run.timeline) && run.timeline.every((entry) => this.#take(entry));
  }

  /** Whether the last action ended the run, with no word from the player. */
  get over() {
    const reached = status(this.#variant, this.#position);
    return reached === "won" || (reached === "lost" && this.#undoable === 0);
  }

  /** How many actions are made by then. @param {number} ms */
  doneAt(ms) {
    return countUpTo(this.times, ms);
  }

  /** The most cards home within so many actions, and when they first were. @param {number} done */
  bestAfter(done) {
    return this.#bests[done];
  }

  /**
   * How the run stood, in the words of a room's `players`.
   * @param {number} ms @param {number} [done] how many actions are made, where several share a millisecond
   */
  progressAt(ms, done = this.doneAt(ms)) {
    const { player, name, bot, program, removed, ended_ms } = this.run;
    const position = this.positions[done];
    const { home: best, time_ms } = this.bestAfter(done);
    const ended = ms >= ended_ms && done === this.times.length;
    return {
      player,
      name,
      bot,
      program,
      best,
      time_ms,
      home: cardsHome(position),
      stock: position.stock,
      status: ended ? this.run.status : "playing",
      removed: ended && Boolean(removed),
    };
  }

  get #position() {
    return this.#standing.at(-1) ?? this.positions[0];
  }

  /** Whether the rules allow it. @param {unknown} entry */
  #take(entry) {
    if (!Array.isArray(entry) || entry.length !== 2) return false;
    const [ms, action] = entry;
    if (!isCount(ms) || ms < (this.times.at(-1) ?? 0) || typeof action !== "string") return false;
    if (this.over || !this.#apply(action)) return false;

    const home = cardsHome(this.#position);
    const best = this.bestAfter(this.actions.length);
    this.actions.push(action);
    this.times.push(ms);
    this.positions.push(this.#position);
    this.#bests.push(home > best.home ? { home, time_ms: ms } : best);
    if (home !== (this.curve.at(-1)?.[1] ?? 0)) this.curve.push([ms, home]);
    return true;
  }

  /** @param {string} action */
  #apply(action) {
    const { undo } = this.#record;
    if (action === "undo") {
      if (this.#undoable === 0) return false;
      this.#standing.pop();
      this.#undoable--;
    } else if (action === "restart") {
      if (undo !== "free") return false;
      this.#standing = [];
      this.#undoable = 0;
    } else {
      const outcome = play(this.#variant, this.#record, this.#position, action);
      if (!outcome) return false;
      this.#standing.push(outcome.position);
      const final = undo === "none" || (undo === "safe" && outcome.shown.length > 0);
      this.#undoable = final ? 0 : this.#undoable + 1;
    }
    return true;
  }
}
