/** The player's progress in each game, over their whole history. */

import { t } from "../../i18n/index.js";
import { playerPath } from "../../race/ratings.js";
import { linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { element, h, render } from "../../ui/render.js";
import { gameField } from "../ratings/game-field.js";
import { Loaded } from "../ratings/loaded.js";
import { RatingChart } from "../ratings/rating-chart.js";
import { csvButton, TABLES } from "./download.js";
import { gradesTable, rivalsTable } from "./tables.js";

useStyles(import.meta.resolve("./progress.css"));

/** @import { Child } from "../../ui/render.js" */

/** @param {string} title @param {Child} link @param {Child} content */
const panel = (title, link, content) =>
  h(
    "section",
    { class: "panel stack" },
    h("div", { class: "panel-head" }, h("h3", null, title), link),
    content,
  );

/**
 * An island, for a player who has been welcomed.
 * @param {import("../../ui/page.js").PageContext} ctx @param {string} variant the game to show first
 */
export function createProgress(ctx, variant) {
  const { connection } = ctx;
  const root = element("section", { class: "stack progress" });
  const chart = new RatingChart(ctx, () => ({ player: connection.player, variant }), draw);
  const statistics = new Loaded(
    ctx,
    (signal) => connection.request({ type: "statistics", variant }, { signal }),
    draw,
  );

  /** @param {string} id */
  function choose(id) {
    variant = id;
    chart.replace();
    statistics.replace();
  }

  function draw() {
    const me = connection.player;
    const unrated = h(
      "div",
      { class: "stack nothing-yet" },
      h("p", { class: "muted" }, t("progress.unrated")),
      linkButton(t("ladder.race"), `/find/${variant}`, { kind: "small" }),
    );
    const ladder = linkButton(t("ladder.title"), `/ladder/${variant}`, { kind: "small" });
    const rivals = statistics.view((figures) => rivalsTable(figures, me));
    const downloads = TABLES.map((table) => csvButton(ctx, variant, table));
    render(
      root,
      h(
        "div",
        { class: "row spread" },
        h("h2", null, t("progress.title")),
        linkButton(t("progress.publicPage"), playerPath(me, variant), { kind: "small quiet" }),
      ),
      gameField(connection, variant, choose),
      h(
        "div",
        { class: "columns" },
        h(
          "div",
          { class: "stack" },
          panel(t("rating.overTime"), ladder, chart.view(unrated)),
          panel(t("progress.grades"), null, statistics.view(gradesTable)),
        ),
        h(
          "div",
          { class: "stack" },
          panel(t("progress.rivals"), null, rivals),
          panel(t("progress.csv"), null, h("div", { class: "row" }, downloads)),
        ),
      ),
    );
  }

  draw();
  return root;
}
