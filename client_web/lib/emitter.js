/** Named events, with listeners that an AbortSignal takes away again. */
export class Emitter {
  #target = new EventTarget();

  /**
   * @param {string} type
   * @param {(detail: any) => void} listener
   * @param {AbortSignal} [signal]
   */
  on(type, listener, signal) {
    this.#target.addEventListener(type, (event) => listener(/** @type {CustomEvent} */ (event).detail), {
      signal,
    });
  }

  /** @param {string} type @param {unknown} [detail] */
  emit(type, detail) {
    this.#target.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
