/** How a day's results are spread, from the fewest cards home to the fastest wins. */

import { h } from "../../legacy/dom.js";
import { formatClock, plural } from "../../legacy/format.js";

/** @import { Bar, Board, Entry } from "./documents.js" */

/** @param {Bar} bar */
const describe = ({ home, time_ms, count }) =>
  `${time_ms ? `Won in ${time_ms.map(formatClock).join(" to ")}` : `${home.join(" to ")} cards home`}: ${plural(count, "player")}`;

/** Bars come best first, so it is the last that starts no later. @param {Bar[]} bars @param {Entry} entry */
const barOf = (bars, { home, time_ms }) =>
  bars.findLast((bar) => bar.home[0] <= home && home <= bar.home[1] && (bar.time_ms?.[0] ?? 0) <= time_ms);

/** @param {Bar[]} bars */
const countOf = (bars) => bars.reduce((sum, { count }) => sum + count, 0);

/** @param {string} me */
export function histogramPanel(me) {
  const plot = h("div", { class: "histogram", role: "img" });
  const caption = h("p", { class: "small muted" });
  const heading = h("div", { class: "panel-head" }, h("h2", null, "How it went"), caption);
  const element = h("section", { class: "panel stack", hidden: true }, heading, plot);

  /** @param {Board} board */
  function update({ histogram: bars = [], standing, total }) {
    element.hidden = !countOf(bars);
    if (element.hidden) return;
    const own = standing?.neighbours.find(({ player }) => player === me);
    const ownBar = own && barOf(bars, own);
    const tallest = Math.max(...bars.map(({ count }) => count));

    /** @param {Bar} bar */
    const column = (bar) =>
      h(
        "div",
        { class: bar === ownBar && "mine", title: describe(bar), style: { "--share": bar.count / tallest } },
        bar.count > 0 && h("i"),
      );
    /** @param {string} kind @param {Bar[]} some @param {string[]} labels */
    const half = (kind, some, labels) =>
      h(
        "div",
        { class: kind },
        h("div", { class: "histogram-bars" }, some.toReversed().map(column)),
        h(
          "div",
          { class: "histogram-axis" },
          labels.map((label) => h("span", null, label)),
        ),
      );

    const wins = bars.filter(({ time_ms }) => time_ms);
    const rest = bars.filter(({ time_ms }) => !time_ms);
    plot.replaceChildren(
      half("short", rest, ["0", "cards home", `${rest[0].home[1]}`]),
      half("wins", wins, [formatClock(wins.at(-1)?.time_ms?.[1] ?? 0), "won in", "0:00"]),
    );
    plot.ariaLabel = bars
      .filter(({ count }) => count)
      .map((bar) => describe(bar) + (bar === ownBar ? ", you among them" : ""))
      .join(". ");
    caption.textContent = `${countOf(wins).toLocaleString("en")} of ${total.toLocaleString("en")} won`;
  }
  return { element, update };
}
