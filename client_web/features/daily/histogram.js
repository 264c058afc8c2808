/** How a day's results are spread, from the fewest cards home to the fastest wins. */

import { formatClock, formatNumber, t } from "../../i18n/index.js";
import { h } from "../../ui/render.js";

/** @import { DayLeaderboard, HistogramBar, LeaderboardEntry } from "../../net/protocol.js" */

/** @param {HistogramBar} bar @param {boolean} mine */
function describeBar({ home, time_ms, count }, mine) {
  const [from, to] = time_ms ? time_ms.map(formatClock) : home;
  const range = t(time_ms ? "histogram.times" : "histogram.cards", { from, to });
  return t(mine ? "histogram.ownBar" : "histogram.bar", { range, count });
}

/** Bars come best first, so it is the last that starts no later. @param {HistogramBar[]} bars @param {LeaderboardEntry} entry */
const barOf = (bars, { home, time_ms }) =>
  bars.findLast((bar) => bar.home[0] <= home && home <= bar.home[1] && (bar.time_ms?.[0] ?? 0) <= time_ms);

/** @param {HistogramBar[]} bars */
const playersIn = (bars) => bars.reduce((sum, { count }) => sum + count, 0);

/** Nothing until someone has a result. @param {DayLeaderboard | null} leaderboard @param {string} me */
export function histogramPanel(leaderboard, me) {
  if (!leaderboard || playersIn(leaderboard.histogram) === 0) return null;
  const { histogram: bars, standing, total } = leaderboard;
  const own = standing?.neighbours.find(({ player }) => player === me);
  const ownBar = own && barOf(bars, own);
  const tallest = Math.max(...bars.map(({ count }) => count));

  /** @param {HistogramBar} bar */
  const column = (bar) =>
    h(
      "div",
      {
        "data-own": bar === ownBar && t("racer.you"),
        title: describeBar(bar, bar === ownBar),
        style: { "--share": bar.count / tallest },
      },
      bar.count > 0 && h("i"),
    );
  /** @param {string | null} kind @param {HistogramBar[]} some @param {string[]} labels */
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
  const others = bars.filter(({ time_ms }) => !time_ms);
  const slowest = wins.at(-1)?.time_ms?.[1] ?? 0;
  const description = bars.filter(({ count }) => count > 0).map((bar) => describeBar(bar, bar === ownBar));
  return h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("histogram.title")),
      h("p", { class: "small muted" }, t("histogram.winners", { count: playersIn(wins), total })),
    ),
    h(
      "div",
      { class: "histogram", role: "img", "aria-label": description.join("\n") },
      half(null, others, [formatNumber(0), t("histogram.cardsAxis"), formatNumber(others[0].home[1])]),
      half("wins", wins, [formatClock(slowest), t("histogram.timeAxis"), formatClock(0)]),
    ),
  );
}
