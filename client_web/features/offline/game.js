/** The one offline game that a browser has going: a run and its clock, stored after every change. */

import { SoloRun } from "../../games/solo-run.js";
import { storage } from "../../lib/storage.js";
import { OFFLINE_GAME_KEY } from "../../race/offline-game.js";

export class OfflineGame {
  #banked;
  /** When the clock last started, by `performance.now()`. Null while it stands. @type {number | null} */
  #since = null;

  /** @param {SoloRun} run @param {number} playedMs */
  constructor(run, playedMs = 0) {
    this.run = run;
    this.#banked = playedMs;
  }

  /**
   * The stored game, paused. A damaged one is played as far as it makes sense.
   * @param {import("../../games/game.js").Variant[]} variants
   */
  static load(variants) {
    const { variant: id, seed, actions, playedMs } = storage.getParsed(OFFLINE_GAME_KEY) ?? {};
    const variant = variants.find((each) => each.id === id);
    if (!variant || typeof seed !== "string") return null;
    const run = new SoloRun(variant, seed);
    try {
      for (const action of actions) run.act(action);
    } catch (error) {
      console.warn(error);
    }
    return new OfflineGame(run, Number(playedMs) || 0);
  }

  get playedMs() {
    return this.#banked + (this.#since === null ? 0 : performance.now() - this.#since);
  }

  get paused() {
    return this.#since === null;
  }

  resume() {
    this.#since ??= performance.now();
    this.#save();
  }

  pause() {
    if (this.paused) return;
    this.#stopClock();
    this.#save();
  }

  /** @param {string} action */
  act(action) {
    this.run.act(action);
    if (this.run.won) this.end();
    else this.#save();
  }

  end() {
    this.#stopClock();
    storage.set(OFFLINE_GAME_KEY, null);
  }

  #stopClock() {
    this.#banked = this.playedMs;
    this.#since = null;
  }

  #save() {
    const { variant, seed, actions } = this.run;
    const playedMs = Math.round(this.playedMs);
    // Other tabs hear only of a value that differs, and with `at` a mere resume does.
    const stored = { variant: variant.id, seed, actions, playedMs, at: Date.now() };
    storage.set(OFFLINE_GAME_KEY, JSON.stringify(stored));
  }
}
