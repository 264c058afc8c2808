/** Keeps the screen from dimming and locking, where the browser can. Over plain HTTP it cannot. */
export class WakeLock {
  #wanted = false;
  #asking = false;
  /** @type {WakeLockSentinel | null} */
  #held = null;
  #signal;

  /** @param {AbortSignal} signal lets go for good */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#settle());
    // A page loses the lock when it is hidden, and a browser may grant one only after a tap.
    for (const type of ["visibilitychange", "pointerup"])
      document.addEventListener(type, () => this.#settle(), { signal });
  }

  /** @param {boolean} wanted */
  hold(wanted) {
    if (wanted === this.#wanted) return;
    this.#wanted = wanted;
    this.#settle();
  }

  async #settle() {
    if (!navigator.wakeLock || this.#asking) return;
    const isWanted = () => this.#wanted && !this.#signal.aborted;
    if (isWanted() && !document.hidden && (!this.#held || this.#held.released)) {
      this.#asking = true;
      // A device that is saving its battery refuses, and the player need not hear of it.
      this.#held = await navigator.wakeLock.request("screen").catch(() => null);
      this.#asking = false;
    }
    if (isWanted()) return;
    this.#held?.release();
    this.#held = null;
  }
}
