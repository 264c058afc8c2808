/** A place in a game, or in a line beside it, and the ways to move it: by steps, by keys and by playing on. */

import { every } from "../../lib/timers.js";

/** @import { Line } from "./lines.js" */

/** A line that leaves the game: `from` is where it begins, in its own moves. @typedef {{ name: string, line: Line, from: number, note?: string }} Aside */

/** How the place was reached. A `scrub` is by a slider, which speaks for itself. @typedef {"step" | "jump" | "scrub" | "play"} Motion */

const PLAY_MS = 700;

export class Stepper {
  /** How many of the line's moves are made. */
  at = 0;
  /** @type {Aside | null} */
  aside = null;
  /** The place in the game. It stays while an aside is followed. */
  atInGame = 0;

  /** @type {AbortController | null} */
  #playing = null;
  #game;
  #onMove;

  /** @param {Line} game @param {(motion: Motion) => void} onMove @param {AbortSignal} signal */
  constructor(game, onMove, signal) {
    this.#game = game;
    this.#onMove = onMove;
    document.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.#stop());
  }

  get line() {
    return this.aside?.line ?? this.#game;
  }

  get first() {
    return this.aside?.from ?? 0;
  }

  get playing() {
    return this.#playing !== null;
  }

  /** @param {number} atInGame @param {Aside | null} [aside] one that leaves the game there */
  open(atInGame, aside = null) {
    this.aside = aside;
    this.atInGame = atInGame;
    this.goTo(aside?.from ?? atInGame, "jump");
  }

  /** @param {number} at @param {Motion} motion */
  goTo(at, motion) {
    this.#stop();
    this.#move(at, motion);
  }

  /** @param {1 | -1} direction */
  step(direction) {
    this.goTo(this.at + direction, "step");
  }

  togglePlaying() {
    if (this.playing) return this.goTo(this.at, "step");
    this.#playing = new AbortController();
    const next = () => this.#move(this.at < this.line.moves.length ? this.at + 1 : this.first, "play");
    every(PLAY_MS, next, this.#playing.signal);
  }

  #stop() {
    this.#playing?.abort();
    this.#playing = null;
  }

  /** @param {number} at @param {Motion} motion */
  #move(at, motion) {
    this.at = Math.max(this.first, Math.min(at, this.line.moves.length));
    if (!this.aside) this.atInGame = this.at;
    if (this.at === this.line.moves.length) this.#stop();
    this.#onMove(motion);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.closest("dialog"))) return;
    if (key === "Escape" && this.aside) return this.open(this.atInGame);
    if (target instanceof HTMLInputElement || (key !== "ArrowLeft" && key !== "ArrowRight")) return;
    event.preventDefault();
    this.step(key === "ArrowLeft" ? -1 : 1);
  }
}
