/** Every racer's board: in a grid, or in a strip under the one that is enlarged. */

import { h } from "../../legacy/dom.js";
import { arrange } from "../../legacy/live.js";
import { bestGrid } from "./grid.js";
import { Tile } from "./tile.js";

/** @import { Variant } from "../../games/game.js" */
/** @import { Scene } from "./tile.js" */

/**
 * A jump can change every card of 32 boards. While changes keep coming, a frame paints only a little, so that the
 * scrubber stays under the finger. Once they stop, it catches up.
 */
const PAINT_MS = { changing: 2, still: 40 };
const FEW_BOARDS = 4;

export class Wall {
  #grid = h("div", { class: "wall-grid" });
  /** By player, the one painted longest ago first. @type {Map<string, Tile>} */
  #tiles = new Map();
  /** @type {WeakMap<Element, Tile>} */
  #tileOf = new WeakMap();
  #sight = new IntersectionObserver((entries) => this.#see(entries), { rootMargin: "100px" });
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
    this.#large = this.#observed(new Tile(variant, "Shrink", () => onPick(null)));
    this.#large.element.classList.add("tile-large");
    this.#large.element.hidden = true;
    this.element = h("div", { class: "wall" }, this.#large.element, this.#grid);
    this.#size.observe(this.element);
  }

  /** @param {Scene[]} scenes @param {string | null} featured the player to enlarge @param {boolean} animate */
  update(scenes, featured, animate) {
    const count = this.#grid.childElementCount;
    const elements = scenes.map((scene) => {
      const { player } = scene.racer;
      const tile = this.#tiles.get(player) ?? this.#add(player);
      tile.update(scene, animate);
      if (player === featured) this.#large.update(scene, animate);
      return tile.element;
    });
    arrange(this.#grid, elements);
    if (elements.length !== count) this.#fit();
    if (featured !== this.#featured) this.#feature(featured);
    this.#changing = true;
    this.#paint();
  }

  destroy() {
    cancelAnimationFrame(this.#frame);
    this.#sight.disconnect();
    this.#size.disconnect();
    for (const tile of [this.#large, ...this.#tiles.values()]) tile.destroy();
  }

  /** @param {string} player */
  #add(player) {
    const pick = () => this.#onPick(player === this.#featured ? null : player);
    const tile = this.#observed(new Tile(this.#variant, "Enlarge", pick));
    this.#tiles.set(player, tile);
    return tile;
  }

  /** @param {Tile} tile */
  #observed(tile) {
    this.#tileOf.set(tile.element, tile);
    this.#sight.observe(tile.element);
    return tile;
  }

  /** @param {string | null} featured */
  #feature(featured) {
    const [before, now] = [this.#featured, featured].map((player) => this.#tiles.get(player ?? ""));
    const hadFocus = this.#large.element.contains(document.activeElement);
    this.#featured = featured;
    this.#large.element.hidden = !now;
    this.element.classList.toggle("featuring", Boolean(now));
    before?.element.classList.remove("featured");
    now?.element.classList.add("featured");
    (now ?? before)?.reveal();
    if (hadFocus && !now) before?.focus();
  }

  #fit() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (!width) return;
    const { columns, rowHeight } = bestGrid(this.#variant, this.#grid.childElementCount, { width, height });
    this.#grid.style.setProperty("--columns", `${columns}`);
    this.#grid.style.setProperty("--row", `${rowHeight}px`);
    this.#tiles.get(this.#featured ?? "")?.reveal();
  }

  /** @param {IntersectionObserverEntry[]} entries */
  #see(entries) {
    for (const { target, isIntersecting } of entries) {
      const tile = this.#tileOf.get(target);
      if (tile) tile.visible = isIntersecting;
    }
    this.#paint();
  }

  #paint() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      if (this.#large.stale) this.#large.paint();
      const stale = [...this.#tiles].filter(([, tile]) => tile.stale);
      const budget = this.#changing ? PAINT_MS.changing : PAINT_MS.still;
      const until = this.#tiles.size > FEW_BOARDS ? performance.now() + budget : Infinity;
      this.#changing = false;
      for (const [index, [player, tile]] of stale.entries()) {
        if (index > 0 && performance.now() > until) return this.#paint();
        tile.paint();
        this.#tiles.delete(player);
        this.#tiles.set(player, tile);
      }
    });
  }
}
