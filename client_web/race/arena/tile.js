/** One racer's board, under their name and count. */

import { cardsFaceDown } from "../../games/game.js";
import { rich, t } from "../../i18n/index.js";
import { BoardView } from "../../table/board.js";
import { Sketch } from "../../table/sketch.js";
import { nameInText } from "../../ui/names.js";
import { element, h } from "../../ui/render.js";
import { nameplate, scoreOf } from "../racers.js";
import { runStatus } from "../track.js";

/** @import { Position, Variant } from "../../games/game.js" */
/** @import { Child, VNode } from "../../ui/render.js" */
/** @import { Racer } from "../racers.js" */

/**
 * What there is to show of one racer.
 * @typedef {object} RacerBoard
 * @property {Racer} racer
 * @property {Position} position
 * @property {{ short: string, long?: string }} [note] shown beside the name, where it covers no card; a small tile has room for `short` only
 */

/** A tile in the grid is `normal`, or `featured` while the `large` one shows the same racer. @typedef {"normal" | "featured" | "large"} Role */

/** Cards are sized for piles that have grown by this many. Longer ones tighten. */
export const PILE_GROWTH = 6;

/** @param {NonNullable<RacerBoard["note"]>} note */
const noteBadge = ({ short, long = short }) => [
  h("span", { class: "tile-note" }, long),
  h("span", { class: "tile-short-note", "aria-hidden": true }, short),
];

/** @param {Racer} racer @param {RacerBoard["note"]} note */
function head(racer, note) {
  const unit = (/** @type {Child} */ words) => h("span", { class: "tile-unit" }, words);
  const figure = (/** @type {Child} */ number) => h("b", null, number);
  return h(
    "div",
    { class: "tile-head" },
    h("span", { class: "tile-who" }, nameplate(racer)),
    note && noteBadge(note),
    // The board shows its own stock.
    h("span", { class: "tile-status" }, runStatus({ ...racer, stock: undefined })),
    h("span", { class: "tile-home" }, rich("arena.home", { count: scoreOf(racer), figure, unit })),
  );
}

export class Tile {
  /** Holds the cards. */
  felt = element("div", { class: "tile-felt" });
  /** Whether it is on screen. Cards that are not are left unpainted. */
  visible = false;

  /** @type {Position | null} */
  #position = null;
  /** @type {Position | null} */
  #painted = null;
  /** What the sketch shows, while it stands in for the board. @type {Position | null} */
  #sketched = null;
  #player = "";
  #jump = false;
  /** @type {{ role: Role, shows: string, description: VNode } | null} */
  #cached = null;
  #board;
  #sketch;
  #onClick;

  /** @param {Variant} variant @param {() => void} onClick @param {boolean} sketches whether it will be asked to */
  constructor(variant, onClick, sketches) {
    const longest = variant.depth + PILE_GROWTH;
    this.#board = new BoardView(this.felt, variant, { longest });
    this.#sketch = sketches ? new Sketch(this.felt, variant, longest) : null;
    this.#onClick = onClick;
  }

  /** Whether `paint` has work to do. */
  get stale() {
    return this.visible && (this.#position !== this.#painted || this.#sketched !== null);
  }

  /** Sets the cards for the next `paint`. @param {RacerBoard} board @param {boolean} animate */
  setCards({ racer, position }, animate) {
    if (position !== this.#painted) this.#jump ||= !animate || !this.visible || racer.player !== this.#player;
    this.#position = position;
    this.#player = racer.player;
  }

  /** Shows the cards the quick way, until the next `paint`. @returns {boolean} whether it could */
  sketch() {
    const position = this.#position;
    if (!position || position === this.#sketched) return true;
    if (!this.#sketch?.show(position)) return false;
    this.felt.classList.toggle("sketched", true);
    this.#sketched = position;
    this.#jump = true;
    return true;
  }

  paint() {
    const position = this.#position;
    if (!position) return;
    const { tableau, waste, stock, cells } = position;
    const count = tableau.flat().length + cardsFaceDown(position);
    this.#board.show(position, { animate: !this.#jump });
    this.#board.element.ariaLabel = cells
      ? t("arena.cardsAndCells", { count, cells: cells.filter(Boolean).length })
      : t("arena.cards", { count, waste: waste.length, stock });
    this.felt.classList.toggle("sketched", false);
    this.#painted = position;
    this.#sketched = null;
    this.#jump = false;
  }

  /**
   * Everything but the cards. A replay asks 32 tiles for this at every frame, so the same description is given
   * again until something in it changes, and the renderer then skips it.
   * @param {RacerBoard} board @param {Role} role
   */
  view({ racer, note }, role) {
    const { player, hue, status } = racer;
    const name = nameInText(racer);
    const words = runStatus({ ...racer, stock: undefined });
    const shows = [role, player, name, hue, status, scoreOf(racer), words, note?.short, note?.long].join();
    if (this.#cached?.shows === shows) return this.#cached.description;
    const label = t(role === "large" ? "arena.shrink" : "arena.enlarge", { name });
    const description = h(
      "div",
      {
        key: role === "large" ? role : player,
        class: ["tile", role !== "normal" && `tile-${role}`],
        "data-player": player,
        "data-status": status,
        style: { "--hue": hue },
      },
      head(racer, note),
      this.felt,
      h("button", { type: "button", class: "tile-button", "aria-label": label, onclick: this.#onClick }),
    );
    this.#cached = { role, shows, description };
    return description;
  }

  /** What `view` last gave, if that was for this role. @param {Role} role */
  lastView(role) {
    return this.#cached?.role === role ? this.#cached.description : null;
  }

  get hasFocus() {
    return Boolean(this.felt.parentElement?.contains(document.activeElement));
  }

  focus() {
    this.felt.parentElement?.querySelector("button")?.focus();
  }

  scrollIntoView() {
    this.felt.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  destroy() {
    this.#board.destroy();
    this.#sketch?.destroy();
  }
}
