/** Play, pause, step, scrub and speed, by pointer or by keys. */

import { h } from "../../legacy/dom.js";
import { formatClock } from "../../legacy/format.js";
import { icon, iconButton } from "../../legacy/icons.js";

/** @import { Playhead } from "./playhead.js" */
/** @import { Timeline } from "../../race/timeline.js" */

/** How the playhead came to where it is. @typedef {"play" | "step" | "jump"} Motion */

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const SKIP_MS = 10_000;
/** A tab that was hidden carries on from where it was. */
const LONGEST_FRAME_MS = 500;

/** @type {[keys: string[], meaning: string][]} */
export const KEYS = [
  [["Space"], "Play or pause"],
  [["←", "→"], "One move back or on: the enlarged racer's, or anyone's"],
  [["Shift", "←", "→"], "Ten seconds back or on"],
  [["Home", "End"], "The start or the end"],
  [["−", "+"], "Slower or faster"],
  [["Esc"], "Show all boards"],
];

export class Transport {
  #frame = 0;
  /** A control that was only clicked does not keep Space and the arrows for itself. */
  #tabbed = true;
  #play = iconButton("play", "Play", () => this.setPlaying(!this.playing));
  #slider = h("input", { type: "range", min: 0, "aria-label": "Time" });
  #speed = h(
    "select",
    { class: "input", "aria-label": "Speed" },
    SPEEDS.map((speed) => h("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
  );
  #playhead;
  #onMove;
  #followed;

  /**
   * @param {Playhead} playhead
   * @param {{ onMove: (motion: Motion) => void, followed: () => Timeline | undefined, caption: Element,
   *   signal: AbortSignal }} options `followed` is the racer whose moves a step counts
   */
  constructor(playhead, { onMove, followed, caption, signal }) {
    this.#playhead = playhead;
    this.#onMove = onMove;
    this.#followed = followed;
    this.#slider.max = `${playhead.duration}`;
    this.#slider.oninput = () => this.seek(this.#slider.valueAsNumber);
    this.#slider.onpointerdown = () => this.#holdWhileScrubbing(signal);
    this.#play.classList.replace("quiet", "primary");
    const buttons = h(
      "div",
      { class: "transport-buttons" },
      iconButton("previous", "Previous move", () => this.#step(-1)),
      this.#play,
      iconButton("next", "Next move", () => this.#step(1)),
    );
    this.element = h(
      "section",
      { class: "transport", "aria-label": "Playback" },
      buttons,
      this.#slider,
      caption,
      this.#speed,
    );
    addEventListener("pointerdown", () => this.#setTabbed(false), { signal });
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.setPlaying(false));
  }

  get playing() {
    return this.#frame !== 0;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing === this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#play.ariaLabel = this.#play.title = playing ? "Pause" : "Play";
    this.#play.replaceChildren(icon(playing ? "pause" : "play"));
    if (!playing) return;
    if (this.#playhead.ended) this.seek(0);
    this.#advanceFrom(performance.now());
  }

  /** @param {number} ms */
  seek(ms) {
    this.#playhead.seek(ms);
    this.#moved("jump");
  }

  /** @param {number} before */
  #advanceFrom(before) {
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      const elapsed = Math.min(now - before, LONGEST_FRAME_MS);
      this.#playhead.seek(this.#playhead.ms + elapsed * Number(this.#speed.value));
      this.#advanceFrom(now);
      this.#moved("play");
    });
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    this.setPlaying(false);
    this.#playhead.step(direction, this.#followed());
    this.#moved("step");
  }

  /** @param {Motion} motion */
  #moved(motion) {
    const { ms, duration, ended } = this.#playhead;
    if (ended) this.setPlaying(false);
    this.#slider.valueAsNumber = ms;
    this.#slider.ariaValueText = `${formatClock(ms)} of ${formatClock(duration)}`;
    this.#onMove(motion);
  }

  /** @param {AbortSignal} signal */
  #holdWhileScrubbing(signal) {
    if (!this.playing) return;
    this.setPlaying(false);
    const held = new AbortController();
    const resume = () => {
      held.abort();
      this.setPlaying(!this.#playhead.ended && !signal.aborted);
    };
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, resume, { signal: held.signal });
  }

  /** @param {boolean} tabbed */
  #setTabbed(tabbed) {
    this.#tabbed = tabbed;
  }

  /** @param {number} by */
  #changeSpeed(by) {
    this.#speed.selectedIndex = Math.max(0, Math.min(SPEEDS.length - 1, this.#speed.selectedIndex + by));
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (key === "Tab") this.#setTabbed(true);
    const controls = key === " " ? "select, button, summary" : "select";
    const owners = this.#tabbed ? `dialog, ${controls}` : "dialog";
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(owners))) return;
    const { ms, duration } = this.#playhead;
    /** @param {1 | -1} direction */
    const move = (direction) => (shiftKey ? this.seek(ms + direction * SKIP_MS) : this.#step(direction));
    const action = {
      " ": () => this.setPlaying(!this.playing),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Home: () => this.seek(0),
      End: () => this.seek(duration),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
