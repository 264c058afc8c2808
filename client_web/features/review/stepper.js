/** Steps a board through a line of moves, highlighting the move that comes next. */

import { rich, t } from "../../i18n/index.js";
import { describeMove } from "../../table/describe.js";
import { icon } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

/** @import { Position } from "../../games/game.js" */
/** @import { Move } from "../../games/moves.js" */
/** @import { BoardView } from "../../table/board.js" */

/**
 * @typedef {object} Line
 * @property {Move[]} moves from the deal
 * @property {Position[]} positions one more than the moves
 * @property {boolean} wins
 * @property {number} [blunder] the index of a move to highlight in red
 */

const PLAY_MS = 700;

/** @param {import("../../ui/buttons.js").IconName} picture @param {string} label @param {() => void} onclick */
const control = (picture, label, onclick) =>
  h(
    "button",
    { type: "button", class: "button square", "aria-label": label, title: label, onclick },
    icon(picture),
  );

/** @param {Line} line @param {number} at */
function caption({ moves, positions, wins }, at) {
  if (at === moves.length) return h("strong", null, t(wins ? "review.allHome" : "review.stopped"));
  const move = h("strong", null, describeMove(positions[at], moves[at]));
  return rich("review.caption", { number: at + 1, total: moves.length, move });
}

export class Stepper {
  /** @type {Line} */
  line = { moves: [], positions: [], wins: false };
  /** How many of the line's moves are made. */
  #at = 0;
  /** The timer that plays the line, or 0. */
  #playing = 0;
  #board;
  #onChange;

  /** @param {BoardView} board @param {() => void} onChange should render `view()` again @param {AbortSignal} signal */
  constructor(board, onChange, signal) {
    this.#board = board;
    this.#onChange = onChange;
    document.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.#stop());
  }

  /** @param {Line} line @param {number} at how many of its moves to start after */
  follow(line, at) {
    this.line = line;
    this.#goTo(at);
  }

  view() {
    const playing = this.#playing !== 0;
    return h(
      "div",
      null,
      // Speech could not keep up with the moves while they play.
      h(
        "p",
        { class: "review-caption", role: "status", "aria-live": playing ? "off" : "polite" },
        caption(this.line, this.#at),
      ),
      h(
        "div",
        { class: "review-buttons" },
        control("previous", t("playback.previous"), () => this.#goTo(this.#at - 1)),
        playing
          ? control("pause", t("playback.pause"), () => this.#goTo(this.#at))
          : control("play", t("playback.play"), () => this.#play()),
        control("next", t("playback.next"), () => this.#goTo(this.#at + 1)),
        h("input", {
          type: "range",
          min: 0,
          max: this.line.moves.length,
          value: this.#at,
          "aria-label": t("review.slider"),
          oninput: ({ target }) => this.#goTo(target.valueAsNumber),
        }),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (!step || altKey || ctrlKey || metaKey || (target instanceof Element && target.closest("dialog")))
      return;
    // The focus may be on the choice of line, which keeps the up and down keys.
    event.preventDefault();
    this.#goTo(this.#at + step);
  }

  /** @param {number} at */
  #goTo(at) {
    this.#stop();
    this.#show(Math.max(0, Math.min(at, this.line.moves.length)));
  }

  #play() {
    this.#playing = setInterval(() => this.#show(this.#at + 1), PLAY_MS);
    this.#show(this.#at < this.line.moves.length ? this.#at + 1 : 0);
  }

  #stop() {
    clearInterval(this.#playing);
    this.#playing = 0;
  }

  /** @param {number} at */
  #show(at) {
    const { moves, positions, blunder } = this.line;
    this.#board.show(positions[at], { animate: Math.abs(at - this.#at) === 1 });
    this.#at = at;
    if (at < moves.length) this.#board.markMove(moves[at], at === blunder ? "fault" : "source");
    else this.#stop();
    this.#onChange();
  }
}
