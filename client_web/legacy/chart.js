// @ts-nocheck
/**
 * Cards home over time, a line for each racer.
 *
 *   const chart = createChart({ total: 52, onSeek })      `onSeek(ms)` is called for a click on it
 *   chart.update(racers, room.curves, duration)           as often as you like; `duration` is optional
 *   chart.setCursor(ms)                                   a playhead, or null for none
 *   chart.highlight(player)                               dims the others, or null for nobody
 *
 * It fills the width that it is given. CSS sets the height of `.chart`.
 */

import { h, svg } from "./dom.js";
import { formatClock, isolate } from "./format.js";
import { initial, ranked } from "./racers.js";

/** @import { Curve } from "../net/protocol.js" */
/** @import { Racer } from "./racers.js" */

const MARGIN = { left: 34, right: 16, top: 12, bottom: 26 };
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21_600, 86_400];
const TICK_GAP = 72;
const LABELLED_LINES = 6;

/** @param {{ total: number, onSeek?: (ms: number) => void }} options `total` is the number of cards */
export function createChart({ total, onSeek }) {
  const plot = svg("svg", { role: "img", "aria-label": "Chart of each racer's cards home over time" });
  const cursor = svg("line", { class: "chart-cursor" });
  const element = h("div", { class: onSeek ? "chart seekable" : "chart" }, plot);
  /** @type {{ racers: Racer[], curves: Record<string, Curve>, duration: number }} */
  let data = { racers: [], curves: {}, duration: 1 };
  let [width, height] = [0, 0];
  /** @type {number | null} */
  let playhead = null;
  /** @type {string | null} */
  let picked = null;

  const span = () => width - MARGIN.left - MARGIN.right;
  const x = (/** @type {number} */ ms) => Math.round(MARGIN.left + Math.min(1, ms / data.duration) * span());
  const y = (/** @type {number} */ home) =>
    Math.round(MARGIN.top + (1 - home / total) * (height - MARGIN.top - MARGIN.bottom));

  function axes() {
    const rows = [0, 1, 2, 3, 4].map((quarter) => (quarter * total) / 4);
    const step =
      1000 *
      (TICK_SECONDS.find((seconds) => ((seconds * 1000) / data.duration) * span() >= TICK_GAP) ?? 86_400);
    const times = Array.from({ length: Math.floor(data.duration / step) + 1 }, (_, index) => index * step);
    return [
      svg("path", {
        class: "chart-grid",
        d: rows.map((home) => `M${x(0)} ${y(home) + 0.5}h${span()}`).join(""),
      }),
      ...rows.map((home) => svg("text", { x: MARGIN.left - 8, y: y(home), "text-anchor": "end" }, home)),
      ...times.map((ms) =>
        svg("text", { x: x(ms), y: height - 8, "text-anchor": "middle" }, formatClock(ms)),
      ),
    ];
  }

  /** @param {Racer} racer @param {boolean} labelled */
  function line({ player, name, hue, mine, status }, labelled) {
    const curve = data.curves[player] ?? [];
    const [lastMs, lastHome] = curve.at(-1) ?? [0, 0];
    const end = { x: x(status === "playing" ? data.duration : lastMs), y: y(lastHome) };
    const steps = curve.map(([ms, home]) => `H${x(ms)}V${y(home)}`).join("");
    const faint = picked ? picked !== player : !labelled;
    return svg(
      "g",
      { class: `chart-line${mine ? " mine" : ""}${faint ? " faint" : ""}`, style: { "--hue": hue } },
      svg("title", null, isolate(name)),
      svg("path", { d: `M${x(0)} ${y(0)}${steps}H${end.x}` }),
      !faint && [
        svg("circle", { cx: end.x, cy: end.y, r: 9 }),
        svg("text", { ...end, "text-anchor": "middle" }, initial(name)),
      ],
    );
  }

  function placeCursor() {
    const at = x(playhead ?? 0);
    cursor.style.display = playhead === null ? "none" : "";
    for (const [name, value] of Object.entries({ x1: at, x2: at, y1: y(total), y2: y(0) }))
      cursor.setAttribute(name, `${value}`);
  }

  function draw() {
    if (span() <= 0) return;
    const lines = ranked(data.racers).map((racer, index) =>
      line(racer, racer.mine || index < LABELLED_LINES),
    );
    plot.replaceChildren(...axes(), ...lines.reverse(), cursor);
    placeCursor();
  }

  new ResizeObserver(([{ contentRect }]) => {
    ({ width, height } = contentRect);
    draw();
  }).observe(element);

  element.addEventListener("click", ({ clientX }) => {
    const fraction = (clientX - element.getBoundingClientRect().left - MARGIN.left) / span();
    onSeek?.(Math.min(1, Math.max(0, fraction)) * data.duration);
  });

  return {
    element,
    /** @param {Racer[]} racers @param {Record<string, Curve>} curves @param {number} [duration] */
    update(racers, curves, duration = 0) {
      const ends = Object.values(curves).map((curve) => curve.at(-1)?.[0] ?? 0);
      data = { racers, curves, duration: Math.max(1000, duration, ...ends) };
      draw();
    },
    /** @param {number | null} ms */
    setCursor(ms) {
      playhead = ms;
      placeCursor();
    },
    /** @param {string | null} player */
    highlight(player) {
      picked = player;
      draw();
    },
  };
}
