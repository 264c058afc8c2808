/** The chart of cards home over time, with a line for each racer. */

import { formatClock, formatNumber, t } from "../i18n/index.js";
import { nameInText } from "../ui/names.js";
import { element, h, render } from "../ui/render.js";
import { initial, ranked } from "./racers.js";

/** @import { Racer } from "./racers.js" */

/** The times at which a racer's count of cards home changed, and to what. @typedef {[ms: number, home: number][]} Curve */

/**
 * @typedef {object} ChartState
 * @property {number} total the number of cards
 * @property {number} width
 * @property {number} height
 * @property {Racer[]} racers
 * @property {Record<string, Curve>} curves by player
 * @property {number} duration
 * @property {string | null} highlighted
 */

const MARGIN = { left: 34, right: 16, top: 12, bottom: 26 };
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400];
const TICK_GAP = 72;
const LABELLED_LINES = 6;

/** From times and counts to pixels. @param {ChartState} state */
function scaleOf({ total, width, height, duration }) {
  const span = width - MARGIN.left - MARGIN.right;
  return {
    span,
    x: (/** @type {number} */ ms) => Math.round(MARGIN.left + Math.min(1, ms / duration) * span),
    y: (/** @type {number} */ home) =>
      Math.round(MARGIN.top + (1 - home / total) * (height - MARGIN.top - MARGIN.bottom)),
  };
}

/** @param {ChartState} state */
function axes(state) {
  const { total, height, duration } = state;
  const { span, x, y } = scaleOf(state);
  const rows = [0, 1, 2, 3, 4].map((quarter) => (quarter * total) / 4);
  const step =
    1000 * (TICK_SECONDS.find((seconds) => ((seconds * 1000) / duration) * span >= TICK_GAP) ?? 86_400);
  const times = Array.from({ length: Math.floor(duration / step) + 1 }, (_, index) => index * step);
  return [
    h("path", { class: "chart-grid", d: rows.map((home) => `M${x(0)} ${y(home) + 0.5}h${span}`).join("") }),
    rows.map((home) =>
      h("text", { x: MARGIN.left - 8, y: y(home), "text-anchor": "end" }, formatNumber(home)),
    ),
    times.map((ms) => h("text", { x: x(ms), y: height - 8, "text-anchor": "middle" }, formatClock(ms))),
  ];
}

/** @param {ChartState} state @param {Racer} racer @param {number} rank from 0 */
function line(state, { player, name, program, hue, mine, status }, rank) {
  const { x, y } = scaleOf(state);
  const curve = state.curves[player] ?? [];
  const [lastMs, lastHome] = curve.at(-1) ?? [0, 0];
  const end = { x: x(status === "playing" ? state.duration : lastMs), y: y(lastHome) };
  const steps = curve.map(([ms, home]) => `H${x(ms)}V${y(home)}`).join("");
  const faint = state.highlighted ? state.highlighted !== player : !mine && rank >= LABELLED_LINES;
  return h(
    "g",
    { key: player, class: ["chart-line", mine && "mine", faint && "faint"], style: { "--hue": hue } },
    h("title", null, nameInText({ name, program })),
    h("path", { d: `M${x(0)} ${y(0)}${steps}H${end.x}` }),
    !faint && [
      h("circle", { cx: end.x, cy: end.y, r: 9 }),
      h("text", { ...end, "text-anchor": "middle" }, initial(name)),
    ],
  );
}

/** It lies over the picture, so that moving it does not draw every line again. @param {ChartState} state @param {number} ms */
function cursor(state, ms) {
  const { x, y } = scaleOf(state);
  const top = y(state.total);
  const style = { translate: `${x(ms)}px ${top}px`, height: `${y(0) - top}px` };
  return h("div", { class: "chart-cursor", style });
}

/**
 * An island, since it is drawn to the size that CSS gives `.chart`.
 * @param {{ total: number, onSeek?: (ms: number) => void }} options `onSeek` is called for a click on it
 */
export function createChart({ total, onSeek }) {
  /** @type {ChartState} */
  const state = { total, width: 0, height: 0, racers: [], curves: {}, duration: 1, highlighted: null };
  const root = element("div", { class: ["chart", onSeek && "seekable"], onclick: seek });
  /** @type {number | null} */
  let cursorAt = null;
  /** Kept, because a replay moves the cursor at every frame. @type {import("../ui/render.js").Child} */
  let plot = null;

  function draw() {
    render(
      root,
      // Sized in percent, it would be drawn again whenever anything beside it is laid out.
      h(
        "svg",
        { role: "img", "aria-label": t("chart.label"), width: state.width, height: state.height },
        plot,
      ),
      plot && cursorAt !== null && cursor(state, cursorAt),
    );
  }

  /** @param {Partial<ChartState>} changes */
  function change(changes) {
    Object.assign(state, changes);
    // The leader is drawn last, and so on top.
    const lines = () =>
      ranked(state.racers)
        .map((racer, rank) => line(state, racer, rank))
        .reverse();
    plot = scaleOf(state).span > 0 && h("g", null, axes(state), lines());
    draw();
  }

  /** @param {MouseEvent} event */
  function seek({ clientX }) {
    const fraction = (clientX - root.getBoundingClientRect().left - MARGIN.left) / scaleOf(state).span;
    onSeek?.(Math.min(1, Math.max(0, fraction)) * state.duration);
  }

  new ResizeObserver(([{ contentRect }]) =>
    change({ width: contentRect.width, height: contentRect.height }),
  ).observe(root);

  return {
    element: root,
    /** @param {Racer[]} racers @param {Record<string, Curve>} curves @param {number} [duration] the least time to show */
    update(racers, curves, duration = 0) {
      const ends = Object.values(curves).map((curve) => curve.at(-1)?.[0] ?? 0);
      change({ racers, curves, duration: Math.max(1000, duration, ...ends) });
    },
    /** @param {number | null} ms */
    setCursor(ms) {
      cursorAt = ms;
      draw();
    },
    /** Dims the other lines. @param {string | null} player */
    highlight: (player) => change({ highlighted: player }),
  };
}
