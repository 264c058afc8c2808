/** The playback controls: play, pause, step, scrub and speed, by pointer or by keys. */

import { formatClock, t } from "../../i18n/index.js";
import { icon, iconButton } from "../../ui/buttons.js";
import { element, h, render } from "../../ui/render.js";

/** @import { Timeline } from "../../games/timeline.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { Playhead } from "./playhead.js" */

/** How the playhead came to where it is. @typedef {"play" | "step" | "jump"} Motion */

/**
 * @typedef {object} TransportOptions
 * @property {(motion: Motion) => void} onMove
 * @property {() => Timeline | undefined} followed the racer whose moves a step counts, if not everyone's
 * @property {() => Child} caption
 * @property {AbortSignal} signal
 */

const SPEEDS = [0.5, 1, 2, 4, 8, 16, 32];
const SKIP_MS = 10_000;
/** A tab that was hidden carries on from where it was. */
const LONGEST_FRAME_MS = 500;

/** @returns {import("../../table/dialogs.js").Shortcut[]} */
export const shortcuts = () => [
  [[t("key.space")], t("replay.keys.play")],
  [["←", "→"], t("replay.keys.step")],
  [[t("key.shift"), "←", "→"], t("replay.keys.skip")],
  [[t("key.home"), t("key.end")], t("replay.keys.ends")],
  [["−", "+"], t("replay.keys.speed")],
  [[t("key.escape")], t("replay.keys.allBoards")],
];

export class Transport {
  element = element("section", { class: "transport", "aria-label": t("playback.label") });
  /** Whether a pointer is down on the slider. */
  held = false;
  /** The animation frame that is due, or 0 while paused. */
  #frame = 0;
  #speed = 1;
  #speeds = SPEEDS.map((factor) => h("option", { value: `${factor}` }, t("playback.factor", { factor })));
  /** Whether the focus came by the Tab key. A control that was only clicked does not keep Space and the arrows. */
  #tabbed = true;
  #playhead;
  #options;

  /** @param {Playhead} playhead @param {TransportOptions} options */
  constructor(playhead, options) {
    const { signal } = options;
    this.#playhead = playhead;
    this.#options = options;
    const onPress = () => {
      this.#tabbed = false;
    };
    addEventListener("pointerdown", onPress, { signal });
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.setPlaying(false));
  }

  get playing() {
    return this.#frame !== 0;
  }

  get speed() {
    return this.#speed;
  }

  /** @param {boolean} playing */
  setPlaying(playing) {
    if (playing === this.playing) return;
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    if (playing && this.#playhead.ended) this.seek(0);
    if (playing) this.#advanceFrom(performance.now());
    this.#draw();
  }

  /** @param {number} ms */
  seek(ms) {
    this.#playhead.seek(ms);
    this.#moved("jump");
  }

  #draw() {
    const { ms, duration } = this.#playhead;
    const toggle = this.playing ? "pause" : "play";
    const label = t(`playback.${toggle}`);
    const buttons = h(
      "div",
      { class: "transport-buttons" },
      iconButton("previous", t("playback.previous"), () => this.#step(-1)),
      h(
        "button",
        {
          type: "button",
          class: "button primary small square",
          "aria-label": label,
          title: label,
          onclick: () => this.setPlaying(!this.playing),
        },
        icon(toggle),
      ),
      iconButton("next", t("playback.next"), () => this.#step(1)),
    );
    const slider = h("input", {
      type: "range",
      min: 0,
      max: duration,
      value: Math.round(ms),
      "aria-label": t("playback.time"),
      "aria-valuetext": t("playback.position", { time: formatClock(ms), duration: formatClock(duration) }),
      oninput: ({ target }) => this.seek(target.valueAsNumber),
      onpointerdown: () => this.#hold(),
    });
    const speed = h(
      "select",
      {
        class: "input",
        "aria-label": t("playback.speed"),
        value: this.#speed,
        oninput: ({ target }) => this.#setSpeed(target.selectedIndex),
      },
      this.#speeds,
    );
    render(
      this.element,
      buttons,
      slider,
      h("p", { class: "transport-caption" }, this.#options.caption()),
      speed,
    );
  }

  /** @param {number} before */
  #advanceFrom(before) {
    this.#frame = requestAnimationFrame(() => {
      const now = performance.now();
      this.#playhead.seek(this.#playhead.ms + Math.min(now - before, LONGEST_FRAME_MS) * this.#speed);
      this.#advanceFrom(now);
      this.#moved("play");
    });
  }

  /** @param {1 | -1} direction */
  #step(direction) {
    this.setPlaying(false);
    this.#playhead.step(direction, this.#options.followed());
    this.#moved("step");
  }

  /** @param {Motion} motion */
  #moved(motion) {
    if (this.#playhead.ended) this.setPlaying(false);
    this.#options.onMove(motion);
    this.#draw();
  }

  /** Playing waits while the slider is held. */
  #hold() {
    if (this.held) return;
    const { playing } = this;
    const { signal } = this.#options;
    this.held = true;
    this.setPlaying(false);
    const holding = new AbortController();
    const release = () => {
      holding.abort();
      this.held = false;
      if (signal.aborted) return;
      if (this.#playhead.ended) this.#moved("jump");
      else if (playing) this.setPlaying(true);
    };
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, release, { signal: holding.signal });
  }

  /** @param {number} index in `SPEEDS`; one beyond either end changes nothing */
  #setSpeed(index) {
    this.#speed = SPEEDS[index] ?? this.#speed;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (key === "Tab") this.#tabbed = true;
    const controls = key === " " ? "select, button, summary" : "select";
    const keptBy = this.#tabbed ? `dialog, ${controls}` : "dialog";
    if (altKey || ctrlKey || metaKey || (target instanceof Element && target.closest(keptBy))) return;
    const { ms, duration } = this.#playhead;
    /** @param {1 | -1} direction */
    const move = (direction) => (shiftKey ? this.seek(ms + direction * SKIP_MS) : this.#step(direction));
    /** @param {1 | -1} direction */
    const changeSpeed = (direction) => this.#setSpeed(SPEEDS.indexOf(this.#speed) + direction);
    const action = {
      " ": () => this.setPlaying(!this.playing),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Home: () => this.seek(0),
      End: () => this.seek(duration),
      "-": () => changeSpeed(-1),
      "+": () => changeSpeed(1),
      "=": () => changeSpeed(1),
    }[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
