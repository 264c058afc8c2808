/** Steps a board through a line of moves, ringing the move that comes next. */

import { h, svg } from "../../legacy/dom.js";
import { describeMove } from "../../table/words.js";

/** @import { Position } from "../../games/game.js" */
/** @import { Move } from "../../games/moves.js" */
/** @import { BoardView } from "../../table/board.js" */

/**
 * @typedef {object} Line
 * @property {Move[]} moves from the deal
 * @property {Position[]} positions one more than the moves
 * @property {string} ending what to say after the last move
 * @property {number} [fault] the index of a move to ring in red
 */

const PLAY_MS = 700;
const PLAY = "M8 5v14l11-7z";
const PAUSE = "M8.5 5v14m7-14v14";

/** @param {string} label @param {string} path @param {() => void} onclick */
const control = (label, path, onclick) =>
  h(
    "button",
    { type: "button", class: "button square", "aria-label": label, title: label, onclick },
    svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path })),
  );

export class Stepper {
  #at = 0;
  #playing = 0;
  /** @type {Line} */
  #line = { moves: [], positions: [], ending: "" };
  #view;
  #caption = h("p", { class: "review-caption", role: "status" });
  #slider = h("input", { type: "range", min: 0, "aria-label": "Moves played" });
  #play = control("Play", PLAY, () => this.#setPlaying(!this.#playing));

  /** @param {BoardView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    this.#view = view;
    this.#slider.oninput = () => this.#goTo(this.#slider.valueAsNumber);
    const previous = control("Previous move", "m14.5 5-7 7 7 7", () => this.#goTo(this.#at - 1));
    const next = control("Next move", "m9.5 5 7 7-7 7", () => this.#goTo(this.#at + 1));
    const controls = h("div", { class: "review-buttons" }, previous, this.#play, next, this.#slider);
    this.element = h("div", { class: "review-stepper" }, this.#caption, controls);
    document.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.#setPlaying(false));
  }

  /** @param {Line} line @param {number} at how many of its moves to start after */
  follow(line, at) {
    this.#line = line;
    this.#slider.max = `${line.moves.length}`;
    this.#goTo(at);
  }

  /** @param {KeyboardEvent} event */
  #keyDown({ key, target, altKey, ctrlKey, metaKey }) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const taken = target instanceof Element && target.closest("input, dialog");
    if (step && !taken && !altKey && !ctrlKey && !metaKey) this.#goTo(this.#at + step);
  }

  /** @param {number} at */
  #goTo(at) {
    this.#setPlaying(false);
    this.#show(Math.max(0, Math.min(at, this.#line.moves.length)));
  }

  /** @param {number} at */
  #show(at) {
    const { moves, positions, ending, fault } = this.#line;
    const move = moves.at(at);
    this.#view.show(positions[at], { animate: Math.abs(at - this.#at) === 1 });
    this.#at = at;
    if (move) this.#view.markMove(move, at === fault ? "fault" : "source");
    else this.#setPlaying(false);
    this.#slider.value = `${at}`;
    this.#caption.replaceChildren(
      h("span", { class: "muted numeric" }, move && `Move ${at + 1} of ${moves.length}: `),
      h("strong", null, move ? describeMove(positions[at], move) : ending),
    );
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#playing);
    this.#playing = playing ? setInterval(() => this.#show(this.#at + 1), PLAY_MS) : 0;
    this.#play.title = playing ? "Pause" : "Play";
    this.#play.setAttribute("aria-label", this.#play.title);
    this.#play.querySelector("path")?.setAttribute("d", playing ? PAUSE : PLAY);
    // Speech could not keep up with the moves.
    this.#caption.setAttribute("aria-live", playing ? "off" : "polite");
    if (playing) this.#show(this.#at < this.#line.moves.length ? this.#at + 1 : 0);
  }
}
