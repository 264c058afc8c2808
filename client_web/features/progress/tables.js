/** Wins and times by grade, and head-to-head records. Each is a table whose cells are the bars of a chart. */

import { formatClock, formatPercent, t } from "../../i18n/index.js";
import { playerPath } from "../../race/ratings.js";
import { h } from "../../ui/render.js";
import { nameTags, taggedName } from "../daily/entries.js";
import { scoreBar, scoreText, shareBar } from "../ratings/score.js";

/** @import { GradeFigures, Statistics } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */

/** @param {string} label @param {string[]} columns @param {Child[]} rows */
function table(label, columns, rows) {
  const head = columns.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table",
    { class: "data bars", "aria-label": label },
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows),
  );
}

/** @param {Statistics} statistics */
export function gradesTable({ grades }) {
  if (grades.length === 0) return h("p", { class: "small muted" }, t("progress.grades.none"));
  const slowest = Math.max(...grades.map(({ median_ms }) => median_ms ?? 0));
  /** @param {GradeFigures} figures */
  const row = ({ grade, played, won, median_ms: time }) =>
    h(
      "tr",
      { key: grade },
      h(
        "th",
        { scope: "row" },
        t(`settings.grade.${grade}`),
        h("small", { class: "detail" }, t("progress.wonOf", { won, played })),
      ),
      h("td", null, formatPercent(won / played), shareBar({ ahead: won, rest: played - won })),
      h(
        "td",
        null,
        time === null ? "–" : formatClock(time),
        shareBar({ time: time ?? 0, blank: slowest - (time ?? 0) }),
      ),
    );
  const columns = [t("settings.deal"), t("progress.winRate"), t("progress.medianTime")];
  return table(t("progress.grades"), columns, grades.map(row));
}

/** @param {Statistics} statistics @param {string} me */
export function rivalsTable({ rivals, total_rivals: total, variant }, me) {
  if (rivals.length === 0) return h("p", { class: "small muted" }, t("progress.rivals.none"));
  const tagOf = nameTags(rivals, me);
  const rows = rivals.map((rival) => {
    const link = { class: "player-link", href: playerPath(rival.player, variant) };
    return h(
      "tr",
      { key: rival.player },
      h("th", { scope: "row" }, h("a", link, taggedName(rival.name, tagOf(rival)))),
      h("td", { class: "small" }, scoreText(rival), scoreBar(rival)),
    );
  });
  return [
    table(t("progress.rivals"), [t("leaderboard.player"), t("progress.youFinished")], rows),
    total > rivals.length &&
      h("p", { class: "detail" }, t("progress.rivals.more", { shown: rivals.length, total })),
  ];
}
