/**
 * The screen that live races and replays share: every board, beside the track and the chart.
 *
 *   const arena = new Arena(variant, { title, detail, clock, tools, extra, signal })
 *   arena.show(scenes, { animate })     as often as anything changes
 *   arena.chart                         the caller feeds it
 *
 * A phone shows one pane at a time. It needs css/arena.css.
 */

import { createChart } from "../../legacy/chart.js";
import { h } from "../../legacy/dom.js";
import { packSize } from "../../legacy/format.js";
import { brand } from "../../legacy/frame.js";
import { every } from "../../legacy/live.js";
import { createTrack } from "../../legacy/track.js";
import { useStyles } from "../../ui/loading.js";
import { LeaderCamera } from "./leader.js";
import { Wall } from "./wall.js";

useStyles(import.meta.resolve("./arena.css"));

/** @import { Child } from "../../legacy/dom.js" */
/** @import { Scene } from "./tile.js" */

/**
 * @typedef {object} Fittings
 * @property {string} title
 * @property {string} detail
 * @property {Element} clock
 * @property {Child[]} tools for the end of the bar
 * @property {Child[]} notices for above the boards
 * @property {{ label: string, content: Child[] }} extra the pane under the chart
 * @property {Child} [foot]
 * @property {string | null} [choice] the player to enlarge at first, or `LEADER`
 * @property {(ms: number) => void} [onSeek] for a click on the chart
 * @property {AbortSignal} signal
 */

export const LEADER = "leader";
/** The chart tells this many lines apart by itself. */
const FEW_RACERS = 6;
/** Nobody can read a crowded track that changes more often, and sorting it is slow. */
const CROWDED_TRACK_MS = 400;

export class Arena {
  /** What the viewer asked for: a player, `LEADER`, or null for all boards. @type {string | null} */
  choice;
  /** The player whose board is enlarged. @type {string | null} */
  featured = null;

  /** @type {Scene[]} */
  #scenes = [];
  #camera = new LeaderCamera();
  #wall;
  #track;
  #trackDue = 0;
  #tabs;

  /** @param {import("../../games/game.js").Variant} variant @param {Fittings} fittings */
  constructor(variant, { title, detail, clock, tools, notices, extra, foot, choice = null, onSeek, signal }) {
    const total = packSize(variant);
    this.choice = choice;
    this.chart = createChart({ total, onSeek });
    this.#wall = new Wall(variant, (player) => this.#choose(player));
    this.#track = createTrack({ total, onPick: (player) => this.#choose(player) });
    this.#tabs = {
      all: tab("All boards", () => this.#choose(null)),
      [LEADER]: tab("Leader", () => this.#choose(LEADER), { "aria-label": "Follow the leader" }),
      standings: tab("Standings", () => this.#open("standings"), { class: "arena-pane-tab" }),
      extra: tab(extra.label, () => this.#open("extra"), { class: "arena-pane-tab" }),
    };

    const heading = h("div", { class: "arena-title" }, h("h1", null, title), h("p", null, detail));
    const tabs = h("nav", { class: "segmented arena-tabs", "aria-label": "View" }, Object.values(this.#tabs));
    const standings = h(
      "section",
      { class: "arena-standings", "aria-label": "Standings" },
      this.#track.element,
      h("h2", { class: "eyebrow" }, "Cards home"),
      this.chart.element,
    );
    const side = h(
      "div",
      { class: "arena-side" },
      standings,
      h("div", { class: "arena-extra" }, extra.content),
    );
    this.element = h(
      "div",
      { class: "arena" },
      h(
        "header",
        { class: "arena-bar" },
        brand(),
        clock,
        heading,
        tabs,
        h("div", { class: "arena-tools" }, tools),
      ),
      h(
        "main",
        { tabindex: -1 },
        h("div", { class: "arena-notices" }, notices),
        this.#wall.element,
        side,
        foot,
      ),
    );

    this.#open("boards");
    // The camera may be due to move on when nothing else has changed.
    every(500, () => this.choice === LEADER && this.show(this.#scenes), signal);
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.#wall.destroy());
  }

  /** @param {Scene[]} scenes in seat order @param {{ animate?: boolean }} [options] */
  show(scenes, { animate = true } = {}) {
    const racers = scenes.map(({ racer }) => racer);
    const wanted = this.choice === LEADER ? this.#camera.aim(racers, !animate) : this.choice;
    const featured = racers.length > 1 && racers.some(({ player }) => player === wanted) ? wanted : null;
    if (featured !== this.featured && racers.length > FEW_RACERS) this.chart.highlight(featured);
    this.featured = featured;
    this.#scenes = scenes;
    this.element.classList.toggle("lone", racers.length === 1);
    if (racers.length <= FEW_RACERS || !this.#track.element.hasChildNodes()) this.#drawTrack();
    else this.#trackDue ||= setTimeout(() => this.#drawTrack(), CROWDED_TRACK_MS);
    this.#wall.update(scenes, featured, animate);
  }

  #drawTrack() {
    this.#trackDue = 0;
    this.#track.update(this.#scenes.map(({ racer }) => racer));
  }

  /** @param {string | null} choice */
  #choose(choice) {
    this.choice = choice;
    this.#open("boards");
    this.show(this.#scenes, { animate: false });
  }

  /** @param {"boards" | "standings" | "extra"} pane */
  #open(pane) {
    this.element.dataset.pane = pane;
    const current = pane === "boards" ? (this.choice ?? "all") : pane;
    for (const [name, button] of Object.entries(this.#tabs)) button.ariaPressed = `${name === current}`;
  }

  /** @param {KeyboardEvent} event */
  #keyDown({ key }) {
    if (key === "Escape" && !document.querySelector("dialog[open]")) this.#choose(null);
  }
}

/** @param {string} label @param {() => void} onclick @param {Record<string, string>} [attributes] */
const tab = (label, onclick, attributes) => h("button", { type: "button", onclick, ...attributes }, label);
