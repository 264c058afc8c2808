/** Whom to show while following the leader. */

import { ranked, scoreOf } from "../racers.js";

/** @import { Racer } from "../racers.js" */

/** In a close race the lead changes with every card, and a view that kept up could not be followed. */
const SHORTEST_STAY_MS = 3000;

export class LeaderCamera {
  /** @type {Racer | undefined} */
  #shown;
  #stayUntil = 0;

  /**
   * The best racer who is still playing, or the winner once nobody is.
   * @param {Racer[]} racers @param {boolean} atOnce whether to change at once, as after a jump
   */
  aim(racers, atOnce) {
    const now = performance.now();
    const order = ranked(racers);
    const best = order.find(({ status }) => status === "playing") ?? order[0];
    const shown = order.find(({ player }) => player === this.#shown?.player);
    // Stay to see the last cards of a run land.
    if (shown?.status !== this.#shown?.status) this.#stayUntil = now + SHORTEST_STAY_MS;
    const level = shown?.status === "playing" && scoreOf(shown) === scoreOf(best);
    this.#shown = shown && !atOnce && (level || now < this.#stayUntil) ? shown : best;
    if (this.#shown !== shown) this.#stayUntil = now + SHORTEST_STAY_MS;
    return this.#shown?.player ?? null;
  }
}
