/**
 * The screen that live races and replays share: every board, beside the track and the chart. A phone shows one
 * pane at a time.
 *
 *   const arena = new Arena(root, variant, { signal })
 *   arena.showBoards(boards, { pace })        the wall and the track, as often as a card moves
 *   arena.showContent({ title, clock, … })    what the page puts around them
 *   arena.chart                               the page feeds it
 */

import { packSize } from "../../games/cards.js";
import { t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { useStyles } from "../../ui/loading.js";
import { brand } from "../../ui/page.js";
import { h, render } from "../../ui/render.js";
import { createChart } from "../chart.js";
import { createTrack } from "../track.js";
import { LeaderCamera } from "./leader.js";
import { RUSH_MS, Wall } from "./wall.js";

useStyles(import.meta.resolve("./arena.css"));

/** @import { Child } from "../../ui/render.js" */
/** @import { Racer } from "../racers.js" */
/** @import { RacerBoard } from "./tile.js" */
/** @import { Pace } from "./wall.js" */

/**
 * @typedef {object} ArenaContent
 * @property {string} title
 * @property {string} detail
 * @property {Child} clock
 * @property {Child} tools for the end of the bar
 * @property {Child} notices for above the boards
 * @property {{ label: string, content: Child }} extra the pane under the chart
 * @property {Child} [foot]
 */

/** @typedef {"boards" | "standings" | "extra"} Pane */

const LEADER = "leader";
/** The chart tells this many lines apart by itself. */
const FEW_RACERS = 6;
/** Nobody can read a crowded track that changes more often, and sorting it is slow. */
const CROWDED_TRACK_MS = 400;
const CAMERA_MS = 500;

export class Arena {
  /** What the viewer asked for: a player, `LEADER`, or null for all boards. @type {string | null} */
  choice;
  /** The player whose board is enlarged. @type {string | null} */
  featured = null;

  /** @type {Pane} */
  #pane = "boards";
  /** @type {RacerBoard[]} */
  #boards = [];
  /** @type {Racer[]} */
  #boardless = [];
  /** @type {ArenaContent | null} */
  #content = null;
  #camera = new LeaderCamera();
  /** @type {Pace} */
  #pace = "glide";
  #trackDue = 0;
  #root;
  #wall;
  #track;

  /**
   * @param {HTMLElement} root @param {import("../../games/game.js").Variant} variant
   * @param {{ choice?: string | null, onSeek?: (ms: number) => void, rushes?: boolean, signal: AbortSignal }} options
   *   `onSeek` is for a click on the chart, and `rushes` for the wall
   */
  constructor(root, variant, { choice = null, onSeek, rushes, signal }) {
    const total = packSize(variant);
    this.#root = root;
    this.choice = choice;
    this.chart = createChart({ total, onSeek });
    this.#wall = new Wall(variant, (player) => this.#choose(player), { rushes });
    this.#track = createTrack({ variant, onPick: (player) => this.#choose(player) });

    // The camera may be due to move on when nothing else has changed.
    every(
      CAMERA_MS,
      () =>
        this.choice === LEADER &&
        this.#boards.length > 0 &&
        !this.#wall.rushing &&
        this.showBoards(this.#boards),
      signal,
    );
    addEventListener("keydown", (event) => this.#keyDown(event), { signal });
    signal.addEventListener("abort", () => this.#wall.destroy());
  }

  /** @param {ArenaContent} content */
  showContent(content) {
    this.#content = content;
    this.#draw();
  }

  /**
   * @param {RacerBoard[]} boards in seat order
   * @param {{ pace?: Pace, boardless?: Racer[] }} [options] `boardless` racers have only a lane, as a ghost may
   */
  showBoards(boards, { pace = "glide", boardless = this.#boardless } = {}) {
    this.#boardless = boardless;
    const racers = boards.map(({ racer }) => racer);
    const countChanged = boards.length !== this.#boards.length;
    const wanted = this.choice === LEADER ? this.#camera.aim(racers, pace !== "glide") : this.choice;
    const featured = racers.length > 1 && racers.some(({ player }) => player === wanted) ? wanted : null;
    if (featured !== this.featured && racers.length > FEW_RACERS) this.chart.highlight(featured);
    this.featured = featured;
    this.#boards = boards;
    this.#pace = pace;
    if (countChanged) this.#draw();
    if (countChanged || racers.length <= FEW_RACERS) this.#drawTrack();
    else if (pace === "rush") this.#sweepTrack();
    else this.#trackDue ||= setTimeout(() => this.#drawTrack(), CROWDED_TRACK_MS);
    this.#wall.update(boards, featured, pace);
  }

  #draw() {
    if (!this.#content) return;
    const { title, detail, clock, tools, notices, extra, foot } = this.#content;
    const bar = h(
      "header",
      { class: "arena-bar" },
      brand(),
      clock,
      h("div", { class: "arena-title" }, h("h1", null, title), h("p", null, detail)),
      this.#tabs(extra.label),
      h("div", { class: "arena-tools" }, tools),
    );
    const standings = h(
      "section",
      { class: "arena-standings", "aria-label": t("arena.standings") },
      this.#track.element,
      h("h2", { class: "eyebrow" }, t("results.chart")),
      this.chart.element,
    );
    const main = h(
      "main",
      { tabindex: -1 },
      h("div", { class: "arena-notices" }, notices),
      this.#wall.element,
      h("div", { class: "arena-side" }, standings, h("div", { class: "arena-extra" }, extra.content)),
      foot,
    );
    const lone = this.#boards.length === 1;
    render(
      this.#root,
      h("div", { key: "arena", class: ["arena", lone && "lone"], "data-pane": this.#pane }, bar, main),
    );
  }

  /** @param {string} extraLabel */
  #tabs(extraLabel) {
    /** @param {string} label @param {string | null} choice @param {string} [name] for screen readers */
    const boardsTab = (label, choice, name) =>
      h(
        "button",
        {
          type: "button",
          "aria-label": name,
          "aria-pressed": this.#pane === "boards" && this.choice === choice,
          onclick: () => this.#choose(choice),
        },
        label,
      );
    /** @param {string} label @param {Pane} pane */
    const paneTab = (label, pane) =>
      h(
        "button",
        {
          type: "button",
          class: "arena-pane-tab",
          "aria-pressed": this.#pane === pane,
          onclick: () => this.#open(pane),
        },
        label,
      );
    return h(
      "nav",
      { class: "segmented arena-tabs", "aria-label": t("arena.view") },
      boardsTab(t("arena.allBoards"), null),
      this.#boards.length > 1 && boardsTab(t("arena.leader"), LEADER, t("arena.followLeader")),
      paneTab(t("arena.standings"), "standings"),
      paneTab(extraLabel, "extra"),
    );
  }

  get #lanes() {
    return [...this.#boards.map(({ racer }) => racer), ...this.#boardless];
  }

  #drawTrack() {
    this.#trackDue = 0;
    this.#track.update(this.#lanes, { jump: this.#pace === "rush" });
  }

  /** The whole track is drawn once the rush is over. */
  #sweepTrack() {
    this.#track.sweep(this.#lanes);
    clearTimeout(this.#trackDue);
    this.#trackDue = setTimeout(() => this.#drawTrack(), RUSH_MS);
  }

  /** @param {string | null} choice */
  #choose(choice) {
    this.choice = choice;
    this.#open("boards");
    this.showBoards(this.#boards, { pace: "jump" });
  }

  /** @param {Pane} pane */
  #open(pane) {
    this.#pane = pane;
    this.#draw();
  }

  /** @param {KeyboardEvent} event */
  #keyDown({ key }) {
    if (key === "Escape" && !document.querySelector("dialog[open]")) this.#choose(null);
  }
}
