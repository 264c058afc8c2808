/** A moment in a recorded race, the same for all its racers. It touches no DOM. */

import { countUpTo } from "../../games/timeline.js";

/** @import { Timeline } from "../../games/timeline.js" */

export class Playhead {
  ms = 0;
  /** How many of the race's actions are made. Time alone cannot say: several may share a millisecond. */
  done = 0;

  /** Everyone's actions, in the order made. */
  #actions;
  #times;
  /** For each racer, the places of their actions in that order. @type {Map<Timeline, number[]>} */
  #turns;

  /** @param {Timeline[]} timelines @param {number} duration */
  constructor(timelines, duration) {
    this.duration = duration;
    this.#actions = timelines
      .flatMap((timeline) => timeline.times.map((ms, index) => ({ ms, timeline, index })))
      .sort((one, other) => one.ms - other.ms);
    this.#times = this.#actions.map(({ ms }) => ms);
    this.#turns = new Map(timelines.map((timeline) => [timeline, []]));
    for (const [turn, { timeline }] of this.#actions.entries()) this.#turns.get(timeline)?.push(turn);
  }

  get ended() {
    return this.ms >= this.duration && this.done === this.#actions.length;
  }

  /** Over the whole race. */
  get actionsPerSecond() {
    return (1000 * this.#actions.length) / this.duration;
  }

  /** How many of one racer's actions are made. @param {Timeline} timeline */
  doneBy(timeline) {
    return countUpTo(this.#turns.get(timeline) ?? [], this.done - 1);
  }

  /** The action last made, by one racer or by any. @param {Timeline} [timeline] */
  latest(timeline) {
    if (!timeline) return this.done ? this.#actions[this.done - 1] : null;
    const index = this.doneBy(timeline) - 1;
    return index < 0 ? null : { ms: timeline.times[index], timeline, index };
  }

  /** @param {number} ms */
  seek(ms) {
    this.ms = Math.max(0, Math.min(this.duration, ms));
    this.done = this.ms > 0 ? countUpTo(this.#times, this.ms) : 0;
  }

  /** Goes on or back by one action, of one racer or of any. @param {1 | -1} direction @param {Timeline} [timeline] */
  step(direction, timeline) {
    const turns = timeline && this.#turns.get(timeline);
    const wanted = (timeline ? this.doneBy(timeline) : this.done) + direction;
    if (wanted <= 0) this.seek(0);
    else if (wanted > (turns ?? this.#actions).length) this.seek(this.duration);
    else {
      this.done = turns ? turns[wanted - 1] + 1 : wanted;
      this.ms = this.#times[this.done - 1];
    }
  }
}
