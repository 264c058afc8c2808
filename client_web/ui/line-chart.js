/**
 * A chart of one line. It is a plain description, stretched to the size that CSS gives `.line-chart`.
 *
 *   lineChart({ label, points: [[0, 1500], [1, 1512]], x: { min: 0, max: 1 }, y: { min: 1400, max: 1600, ticks } })
 *
 * With a `cursor` it is also a slider, for touch, mouse, keys and screen readers. Without one it is a picture,
 * so its `label` should say what it shows.
 */

import { useStyles } from "./loading.js";
import { h } from "./render.js";

useStyles(import.meta.resolve("./styles/line-chart.css"));

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{ min: number, max: number, ticks?: { value: number, label: string }[] }} Axis */

/**
 * @typedef {object} Cursor
 * @property {number} x a whole number
 * @property {string} text what a screen reader says of it
 * @property {(x: number) => void} onMove should render the chart again
 */

/**
 * @typedef {object} LineChart
 * @property {string} label
 * @property {Point[]} points in order of x
 * @property {Axis} x
 * @property {Axis} y
 * @property {{ from: number, to: number, kind: string }[]} [stretches] parts of the line that also get the class `kind`
 * @property {{ x: number, y: number, kind: string }[]} [marks] dots with the class `kind`
 * @property {Cursor} [cursor]
 */

/** The line's height at `x`. It is level beyond its ends. @param {Point[]} points at least one @param {number} x */
export function heightAt(points, x) {
  const next = points.findIndex(([at]) => at >= x);
  if (next <= 0) return points[next < 0 ? points.length - 1 : 0][1];
  const [[x0, y0], [x1, y1]] = [points[next - 1], points[next]];
  return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
}

/** How far along an axis a value is, from 0 to 100. @param {Axis} axis @param {number} value */
const along = ({ min, max }, value) =>
  max > min ? Math.round((1e4 * (value - min)) / (max - min)) / 100 : 50;

/** @param {Point[]} points @param {number} from @param {number} to @returns {Point[]} */
const between = (points, from, to) => [
  [from, heightAt(points, from)],
  ...points.filter(([x]) => from < x && x < to),
  [to, heightAt(points, to)],
];

/** @param {LineChart} chart */
function drawing({ points, x, y, stretches = [] }) {
  const path = (/** @type {Point[]} */ line) =>
    `M${line.map(([across, up]) => `${along(x, across)} ${100 - along(y, up)}`).join("L")}`;
  const grid = (y.ticks ?? []).map(({ value }) => `M0 ${100 - along(y, value)}H100`).join("");
  return h(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    grid && h("path", { class: "line-chart-grid", d: grid }),
    points.length > 1 && [
      h("path", { class: "line-chart-area", d: `${path(points)}V100H${along(x, points[0][0])}z` }),
      h("path", { class: "line-chart-line", d: path(points) }),
      stretches.map(({ from, to, kind }) =>
        h("path", { class: ["line-chart-line", kind], d: path(between(points, from, to)) }),
      ),
    ],
  );
}

/** @param {LineChart} chart */
function overlay({ points, x, y, marks = [], cursor }) {
  /** @param {string} kind @param {number} across @param {number} up @param {string} [text] */
  const pin = (kind, across, up, text) =>
    h("span", { class: kind, style: { left: `${along(x, across)}%`, top: `${100 - along(y, up)}%` } }, text);
  const dotAt = cursor?.x ?? points.at(-1)?.[0] ?? x.min;
  return h(
    "div",
    { "aria-hidden": true },
    y.ticks?.map(({ value, label }) => pin("line-chart-y", x.min, value, label)),
    x.ticks?.map(({ value, label }) => pin("line-chart-x", value, y.min, label)),
    cursor && pin("line-chart-cursor", cursor.x, y.max),
    marks.map((mark) => pin(`line-chart-mark ${mark.kind}`, mark.x, mark.y)),
    points.length > 0 && pin("line-chart-dot", dotAt, heightAt(points, dotAt)),
  );
}

/** The listeners that let a pointer drag the cursor. @param {Axis} axis @param {Cursor} cursor */
function scrubbing({ min, max }, { x, onMove }) {
  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function follow({ currentTarget: chart, pointerId, clientX }) {
    const plot = chart.firstElementChild?.getBoundingClientRect();
    if (!plot || !chart.hasPointerCapture(pointerId)) return;
    const share = Math.max(0, Math.min(1, (clientX - plot.left) / plot.width));
    const pointed = Math.round(min + share * (max - min));
    if (pointed !== x) onMove(pointed);
  }
  /** @param {PointerEvent & { currentTarget: HTMLElement }} event */
  function grab(event) {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    // A finger may be about to scroll the page, so it counts only once it slides or lifts.
    if (event.pointerType !== "touch") follow(event);
  }
  return { onpointerdown: grab, onpointermove: follow, onpointerup: follow };
}

/** @param {LineChart} chart */
export function lineChart(chart) {
  const { label, x, cursor } = chart;
  const plot = h("div", { class: "line-chart-plot" }, drawing(chart), overlay(chart));
  if (!cursor) return h("div", { class: "line-chart", role: "img", "aria-label": label }, plot);
  const slider = h("input", {
    type: "range",
    min: x.min,
    max: x.max,
    value: cursor.x,
    "aria-label": label,
    "aria-valuetext": cursor.text,
    oninput: ({ target }) => cursor.onMove(target.valueAsNumber),
  });
  return h("div", { class: "line-chart scrubbable", ...scrubbing(x, cursor) }, plot, slider);
}
