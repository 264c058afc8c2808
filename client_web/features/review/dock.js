/** What goes under the board: the chart or a slider, the move in words, and the buttons. */

import { hasStock, packSize } from "../../games/cards.js";
import { cardsHome, status } from "../../games/game.js";
import { formatMove } from "../../games/moves.js";
import { facts, formatNumber, formatPercent, t } from "../../i18n/index.js";
import { aloud } from "../../table/describe.js";
import { button, iconButton } from "../../ui/buttons.js";
import { heightAt, lineChart } from "../../ui/line-chart.js";
import { h } from "../../ui/render.js";
import { moveAt, percentages } from "./findings.js";

/** @import { PracticeChoice, Variant } from "../../net/protocol.js" */
/** @import { Findings, Moment } from "./findings.js" */
/** @import { Aside, Stepper } from "./stepper.js" */

/**
 * @typedef {object} Dock
 * @property {Variant} variant
 * @property {Stepper} stepper
 * @property {Findings | null} findings null until the solver has answered
 * @property {import("./moments.js").Visit} visit
 * @property {(position: PracticeChoice) => void} practise
 */

const TICK_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
const MOST_TICKS = 6;

/** The shape that stands for a kind of moment, here and on the chart. @param {Moment["kind"]} kind */
export const symbol = (kind) => h("span", { class: `line-chart-mark review-${kind}`, "aria-hidden": true });

/** The move that comes next, and what is known of the position. @param {Dock} dock */
export function caption({ variant, stepper, findings }) {
  const { line, at, aside } = stepper;
  const total = line.moves.length;
  const won = cardsHome(line.positions[at]) === packSize(variant);
  const move =
    at < total
      ? t(aside ? "review.caption.aside" : "review.caption", {
          number: at + 1 - stepper.first,
          total: total - stepper.first,
          move: moveAt(line, at),
        })
      : t(won ? "review.allHome" : aside ? "review.lineEnds" : "review.stopped");
  if (aside || !findings?.points.length || won || at < findings.start) return { move, note: "" };
  const moment = findings.momentAt(at);
  const note = moment
    ? facts(t(`review.kind.${moment.kind}`), t("review.chance.change", percentages(moment)))
    : t("review.chance", { chance: formatPercent(heightAt(findings.points, at)) });
  return { move, note };
}

/** @param {Dock} dock */
export function spokenCaption(dock) {
  const { move, note } = caption(dock);
  return aloud(facts(move, note));
}

/** @param {number} total */
function moveTicks(total) {
  const step = TICK_STEPS.find((size) => total / size <= MOST_TICKS) ?? total;
  return Array.from({ length: Math.floor(total / step) + 1 }, (_, index) => ({
    value: index * step,
    label: formatNumber(index * step),
  }));
}

/** @param {Dock} dock */
function chanceChart(dock) {
  const { stepper, findings } = dock;
  const total = stepper.line.moves.length;
  const moments = findings?.moments ?? [];
  /** @type {("mistake" | "luck")[]} */
  const kinds = hasStock(dock.variant) ? ["mistake", "luck"] : ["mistake"];
  const key = kinds.map((kind) =>
    h("span", null, symbol(kind === "luck" ? "badLuck" : kind), t(`review.key.${kind}`)),
  );
  return [
    h("p", { class: "review-key" }, h("b", null, t("review.chart")), key),
    lineChart({
      label: t("review.slider"),
      points: findings?.points ?? [],
      x: { min: 0, max: total, ticks: total ? moveTicks(total) : [] },
      y: { min: 0, max: 1, ticks: [0, 0.5, 1].map((value) => ({ value, label: formatPercent(value) })) },
      stretches: moments.map(({ moves, until, kind }) => ({
        from: moves,
        to: until,
        kind: `review-${kind}`,
      })),
      marks: moments.map(({ moves, before, kind }) => ({ x: moves, y: before, kind: `review-${kind}` })),
      cursor: { x: stepper.at, text: spokenCaption(dock), onMove: (at) => stepper.goTo(at, "scrub") },
    }),
  ];
}

/** @param {Dock} dock @param {Aside} aside */
const plainSlider = (dock, { name, line, from, note }) =>
  h(
    "div",
    { class: "review-aside" },
    h("p", null, h("b", null, name), note && h("span", { class: "detail" }, note)),
    h("input", {
      type: "range",
      "aria-label": name,
      min: from,
      max: line.moves.length,
      value: dock.stepper.at,
      "aria-valuetext": spokenCaption(dock),
      oninput: ({ target }) => dock.stepper.goTo(target.valueAsNumber, "scrub"),
    }),
  );

/** A search that was short of time makes no estimates, so there is nothing to chart. @param {Dock} dock */
function track(dock) {
  const { stepper, findings } = dock;
  if (stepper.aside) return plainSlider(dock, stepper.aside);
  if (findings?.points.length !== 0) return chanceChart(dock);
  return plainSlider(dock, { name: t("review.slider"), line: stepper.line, from: 0 });
}

/** Into the better line, or back from an aside. It is one button, so that it keeps the focus. @param {Dock} dock */
function crossing({ stepper, findings, visit }) {
  if (stepper.aside)
    return button(t("review.backToGame"), () => stepper.open(stepper.atInGame), { kind: "small" });
  const { better } = findings?.momentAt(stepper.at) ?? {};
  return better && button(better.name, () => visit(better.from, better), { kind: "small" });
}

/** @param {Dock} dock */
function buttons({ variant, stepper, practise }) {
  const { line, at, playing } = stepper;
  const toggle = playing ? "pause" : "play";
  const origin = {
    player: line.run.player,
    moves: Math.min(at, line.played),
    line: line.moves.slice(line.played, at).map(formatMove),
  };
  return h(
    "div",
    { class: "review-buttons" },
    iconButton("previous", t("playback.previous"), () => stepper.step(-1)),
    iconButton(toggle, t(`playback.${toggle}`), () => stepper.togglePlaying()),
    iconButton("next", t("playback.next"), () => stepper.step(1)),
    button(t("position.open"), () => practise({ race: line.record.race, ...origin }), {
      kind: "primary small",
      disabled: status(variant, line.positions[at]) !== "playing",
    }),
  );
}

/** @param {Dock} dock */
export function dockView(dock) {
  const { move, note } = caption(dock);
  return h(
    "section",
    { class: "review-dock", "aria-label": t("playback.label") },
    h("div", { class: "review-track" }, track(dock)),
    h(
      "div",
      { class: "review-now" },
      h("p", { class: "review-caption" }, move),
      h("p", { class: "detail" }, note),
      crossing(dock),
    ),
    buttons(dock),
  );
}
