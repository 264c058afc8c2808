/** The server's clock, carried forward by the monotonic one, so that the device's date never matters. */
export class ServerClock {
  /** @type {number | null} */
  #offset = null;
  #wallLead = Date.now() - performance.now();

  /** The server's time, in Unix milliseconds. */
  now() {
    return this.#offset === null ? Date.now() : performance.now() + this.#offset;
  }

  /**
   * The server read its clock between our asking and its answer, which bounds the offset. Keeping the estimate
   * within each pair of bounds lets quick answers sharpen it, while a slow one cannot spoil it.
   * @param {number} serverTime
   * @param {number} askedAt by performance.now()
   * @param {number} answeredAt likewise
   */
  observe(serverTime, askedAt, answeredAt) {
    const least = serverTime - answeredAt;
    const most = serverTime - askedAt;
    this.#offset = Math.min(most, Math.max(least, this.#offset ?? (least + most) / 2));
    this.#wallLead = Date.now() - performance.now();
  }

  /** Some devices stop the monotonic clock while asleep. Until the server answers, the date tells for how long. */
  wake() {
    const slept = Date.now() - performance.now() - this.#wallLead;
    this.#wallLead += slept;
    if (this.#offset !== null && slept > 1000) this.#offset += slept;
  }
}
