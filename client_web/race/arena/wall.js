/** Every racer's board: in a grid, or in a strip under the one that is enlarged. */

import { element, render } from "../../ui/render.js";
import { bestGrid } from "./grid.js";
import { Tile } from "./tile.js";

/** @import { Variant } from "../../games/game.js" */
/** @import { RacerBoard } from "./tile.js" */

/** How cards get to their places: they glide, they jump, or they `rush` by, as when a replay is scrubbed.
 * @typedef {"glide" | "jump" | "rush"} Pace
 */

/** A frame lays out boards for only so long, and leaves the rest to the next. */
const PAINT_MS = 2;
/** A rush is over when nothing has changed for so long. The boards then take over from their sketches. */
export const RUSH_MS = 250;
/** Text is slow to lay out, and nobody can read a count that changes at every frame. */
const HEADS_PER_FRAME = 4;
/** This many boards are always painted in one frame. */
const FEW_BOARDS = 4;

export class Wall {
  element = element("div", { class: "wall" });
  #grid = element("div", { class: "wall-grid" });
  /** By player, the one painted longest ago first. @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {WeakMap<Element, Tile>} */
  #tileOfFelt = new WeakMap();
  #visibility = new IntersectionObserver((entries) => this.#onVisibility(entries), { rootMargin: "100px" });
  #size = new ResizeObserver(() => this.#fit());
  /** @type {string | null} */
  #featured = null;
  /** @type {RacerBoard[]} */
  #boards = [];
  #turn = 0;
  #frame = 0;
  /** The timer that ends a rush, or 0. */
  #rush = 0;
  #rushes;
  #variant;
  #onPick;
  #large;

  /**
   * @param {Variant} variant @param {(player: string | null) => void} onPick null asks for all boards
   * @param {{ rushes?: boolean }} [options] whether to get ready for that pace
   */
  constructor(variant, onPick, { rushes = false } = {}) {
    this.#rushes = rushes;
    this.#variant = variant;
    this.#onPick = onPick;
    this.#large = this.#createTile(() => onPick(null));
    this.#size.observe(this.element);
  }

  /** @param {RacerBoard[]} boards @param {string | null} featured the player to enlarge @param {Pace} pace */
  update(boards, featured, pace) {
    const rearranged = boards.length !== this.#boards.length || featured !== this.#featured;
    const [before, largeHadFocus] = [this.#featured, this.#large.hasFocus];
    this.#boards = boards;
    this.#featured = featured;
    for (const board of boards) {
      this.#tileOf(board.racer.player).setCards(board, pace === "glide");
      if (board.racer.player === featured) this.#large.setCards(board, pace === "glide");
    }
    this.#setRushing(pace === "rush");
    if (!rearranged) return;
    this.#fit();
    if (featured !== before) {
      const tile = this.#tiles.get(featured ?? before ?? "");
      tile?.scrollIntoView();
      if (largeHadFocus && !featured) tile?.focus();
    }
  }

  get rushing() {
    return this.#rush !== 0;
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
    clearTimeout(this.#rush);
    this.#visibility.disconnect();
    this.#size.disconnect();
    for (const tile of [this.#large, ...this.#tiles.values()]) tile.destroy();
  }

  /** @param {string} player */
  #tileOf(player) {
    const tile =
      this.#tiles.get(player) ??
      this.#createTile(() => this.#onPick(player === this.#featured ? null : player));
    this.#tiles.set(player, tile);
    return tile;
  }

  /** @param {() => void} onClick */
  #createTile(onClick) {
    const tile = new Tile(this.#variant, onClick, this.#rushes);
    this.#tileOfFelt.set(tile.felt, tile);
    this.#visibility.observe(tile.felt);
    return tile;
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width) return;
    const { columns, rowHeight } = bestGrid(this.#variant, this.#grid.childElementCount, { width, height });
    this.#grid.style.setProperty("--columns", `${columns}`);
    this.#grid.style.setProperty("--row", `${rowHeight}px`);
    this.#tiles.get(this.#featured ?? "")?.scrollIntoView();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #onVisibility(entries) {
    for (const { target, isIntersecting } of entries) {
      const tile = this.#tileOfFelt.get(target);
      if (tile) tile.visible = isIntersecting;
    }
    this.#paintSoon();
  }

  /** @param {boolean} rushing */
  #setRushing(rushing) {
    clearTimeout(this.#rush);
    this.#rush = rushing ? setTimeout(() => this.#setRushing(false), RUSH_MS) : 0;
    this.#drawHeads();
    this.#paintSoon();
  }

  /** Everything but the cards. In a rush the heads take turns, and go without notes, which would only flicker. */
  #drawHeads() {
    const turns = this.#rush ? Math.ceil(this.#boards.length / HEADS_PER_FRAME) : 1;
    const boards = this.#rush ? this.#boards.map((board) => ({ ...board, note: undefined })) : this.#boards;
    this.#turn++;
    const tiles = boards.map((board, seat) => {
      const { player } = board.racer;
      const role = player === this.#featured ? "featured" : "normal";
      const tile = this.#tileOf(player);
      return ((seat + this.#turn) % turns > 0 && tile.lastView(role)) || tile.view(board, role);
    });
    const enlarged = boards.find(({ racer }) => racer.player === this.#featured);
    render(this.#grid, tiles);
    render(this.element, enlarged && this.#large.view(enlarged, "large"), this.#grid);
  }

  #paintSoon() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#paint();
    });
  }

  #paint() {
    /** @param {Tile} tile */
    const needsPaint = (tile) => tile.stale && !(this.#rush && tile.sketch());
    if (needsPaint(this.#large)) this.#large.paint();
    const due = [...this.#tiles].filter(([, tile]) => needsPaint(tile));
    const until = this.#tiles.size > FEW_BOARDS ? performance.now() + PAINT_MS : Infinity;
    for (const [index, [player, tile]] of due.entries()) {
      if (index > 0 && performance.now() > until) return this.#paintSoon();
      tile.paint();
      this.#tiles.delete(player);
      this.#tiles.set(player, tile);
    }
  }
}
