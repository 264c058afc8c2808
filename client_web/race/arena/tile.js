/** One racer's board, under their name and count. */

import { h } from "../../legacy/dom.js";
import { isolate, plural } from "../../legacy/format.js";
import { setText } from "../../legacy/live.js";
import { nameplate } from "../../legacy/racers.js";
import { situation } from "../../legacy/track.js";
import { BoardView } from "../../table/board.js";

/** @import { Racer } from "../../legacy/racers.js" */
/** @import { Position, Variant } from "../../games/game.js" */

/**
 * @typedef {object} Scene what there is to show of one racer
 * @property {Racer} racer
 * @property {Position} position
 * @property {{ word: string, why?: string }} [note] shown on the board; a small one has room for the word only
 */

/** Cards are sized for piles that have grown by this many. Longer ones tighten. */
export const PILE_GROWTH = 6;

export class Tile {
  /** Whether it is on screen. A board that is not is left unpainted. */
  visible = false;

  #who = h("span", { class: "tile-who" });
  #situation = h("span", { class: "tile-situation" });
  #home = h("b");
  #word = h("b");
  #why = h("span");
  #note = h("p", { class: "tile-note", hidden: true }, this.#word, this.#why);
  #felt = h("div", { class: "tile-felt" });
  #button = h("button", { type: "button", class: "tile-button" });
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Position | null} */
  #painted = null;
  #jump = false;
  #view;
  #action;

  /**
   * @param {Variant} variant
   * @param {string} action what a click does, for screen readers
   * @param {(player: string) => void} onClick
   */
  constructor(variant, action, onClick) {
    this.#action = action;
    this.#view = new BoardView(this.#felt, variant, { longest: variant.depth + PILE_GROWTH });
    this.#button.onclick = () => this.#scene && onClick(this.#scene.racer.player);
    const count = h("span", { class: "tile-home" }, this.#home, h("span", { class: "tile-unit" }, " home"));
    const head = h("div", { class: "tile-head" }, this.#who, h("span", null, this.#situation, count));
    this.element = h("div", { class: "tile" }, head, this.#felt, this.#note, this.#button);
  }

  /** Whether `paint` has work to do. */
  get stale() {
    return this.visible && this.#scene !== null && this.#scene.position !== this.#painted;
  }

  /** Changes the words now, and the cards at the next `paint`. @param {Scene} scene @param {boolean} animate */
  update(scene, animate) {
    const { racer, note } = scene;
    const before = this.#scene?.racer;
    this.#scene = scene;
    if (scene.position !== this.#painted)
      this.#jump ||= !animate || !this.visible || before?.player !== racer.player;
    if (before?.player !== racer.player || before.name !== racer.name) this.#introduce(racer);
    if (before?.status !== racer.status) this.element.dataset.status = racer.status;
    setText(this.#home, `${racer.home}`);
    // The board shows its own stock.
    setText(this.#situation, situation({ ...racer, stock: undefined }));
    setText(this.#word, note?.word ?? "");
    setText(this.#why, note?.why ? ` ${note.why}` : "");
    this.#note.toggleAttribute("hidden", !note);
  }

  paint() {
    if (!this.#scene) return;
    const { position } = this.#scene;
    this.#view.show(position, { animate: !this.#jump });
    const counts = `${position.waste.length} in the waste and ${position.stock} in the stock`;
    this.#view.element.ariaLabel = `${plural(position.tableau.flat().length, "card")} in the piles, ${counts}`;
    this.#painted = position;
    this.#jump = false;
  }

  reveal() {
    this.element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  focus() {
    this.#button.focus();
  }

  destroy() {
    this.#view.destroy();
  }

  /** @param {Racer} racer */
  #introduce(racer) {
    this.#who.replaceChildren(nameplate(racer));
    this.#button.ariaLabel = `${this.#action}: ${isolate(racer.name)}`;
    this.element.dataset.player = racer.player;
    this.element.style.setProperty("--hue", `${racer.hue}`);
  }
}
