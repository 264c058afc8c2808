/** Every racer's board: in a grid, or in a strip under the one that is enlarged. */

import { element, render } from "../../ui/render.js";
import { bestGrid } from "./grid.js";
import { Tile } from "./tile.js";

/** @import { Variant } from "../../games/game.js" */
/** @import { RacerBoard } from "./tile.js" */

/**
 * A jump can change every card of 32 boards. While changes keep coming, a frame paints only a little, so that the
 * scrubber stays under the finger. Once they stop, it catches up.
 */
const PAINT_MS = { changing: 2, still: 40 };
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
  #frame = 0;
  #changing = false;
  #variant;
  #onPick;
  #large;

  /** @param {Variant} variant @param {(player: string | null) => void} onPick null asks for all boards */
  constructor(variant, onPick) {
    this.#variant = variant;
    this.#onPick = onPick;
    this.#large = this.#createTile(() => onPick(null));
    this.#size.observe(this.element);
  }

  /** @param {RacerBoard[]} boards @param {string | null} featured the player to enlarge @param {boolean} animate */
  update(boards, featured, animate) {
    const count = this.#grid.childElementCount;
    const largeHadFocus = this.#large.hasFocus;
    const tiles = boards.map((board) => {
      const { player } = board.racer;
      const tile = this.#tileOf(player);
      tile.setCards(board, animate);
      return tile.view(board, player === featured ? "featured" : "normal");
    });
    const enlarged = boards.find(({ racer }) => racer.player === featured);
    if (enlarged) this.#large.setCards(enlarged, animate);
    render(this.#grid, tiles);
    render(this.element, enlarged && this.#large.view(enlarged, "large"), this.#grid);

    if (tiles.length !== count) this.#fit();
    if (featured !== this.#featured) {
      const tile = this.#tiles.get(featured ?? this.#featured ?? "");
      tile?.scrollIntoView();
      if (largeHadFocus && !featured) tile?.focus();
      this.#featured = featured;
    }
    this.#changing = true;
    this.#paintSoon();
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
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
    const tile = new Tile(this.#variant, onClick);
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

  #paintSoon() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#large.stale) this.#large.paint();
      const stale = [...this.#tiles].filter(([, tile]) => tile.stale);
      const budget = this.#changing ? PAINT_MS.changing : PAINT_MS.still;
      const until = this.#tiles.size > FEW_BOARDS ? performance.now() + budget : Infinity;
      this.#changing = false;
      for (const [index, [player, tile]] of stale.entries()) {
        if (index > 0 && performance.now() > until) return this.#paintSoon();
        tile.paint();
        this.#tiles.delete(player);
        this.#tiles.set(player, tile);
      }
    });
  }
}
