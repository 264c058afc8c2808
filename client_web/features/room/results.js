// @ts-nocheck
/** The results of a race, and the way on to the next. */

import { h } from "../../legacy/dom.js";
import { dealLabel } from "../../legacy/format.js";
import { frame, link, messagePage, waitingPage } from "../../legacy/frame.js";
import { afterwards, onward, outcome, proof } from "../../legacy/results.js";
import { standings } from "../../legacy/standings.js";
import { announce } from "../../ui/announce.js";
/** @type {import("./page.js").Screen} */
export function showResults(root, ctx, room) {
  const day = room.daily;
  if (day) {
    waitingPage(root, "Finding your place…");
    import("../daily/results.js")
      .then(({ showDailyResults }) => showDailyResults(root, ctx, room, day))
      .catch(
        () =>
          ctx.signal.aborted ||
          messagePage(
            root,
            "Your result is saved",
            "Its page did not load.",
            link("Daily challenge", "/daily"),
          ),
      );
    return;
  }
  if (room.ghost) {
    waitingPage(root, "Comparing the runs…");
    import("../ghost/results.js")
      .then(({ showComparison }) => showComparison(root, ctx, room))
      .catch(() => ctx.signal.aborted || showResults(root, ctx, { ...room, ghost: null }));
    return;
  }
  const { variant, racers, headline, detail, chart } = outcome(ctx, room);

  const about = [variant.name, !room.solo && `Race ${room.round}`, dealLabel(room)]
    .filter(Boolean)
    .join(" · ");
  const summary = h(
    "section",
    { class: "verdict stack" },
    h("p", { class: "eyebrow" }, about),
    h("h1", null, headline),
    h("p", null, detail),
    onward(ctx, room),
  );
  const places = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", null, "Results"), afterwards(ctx, room)),
    standings(racers, { series: !room.solo, onPoint: chart.highlight }),
    proof(room),
  );
  const story = h("section", { class: "panel stack" }, h("h2", null, "Cards home"), chart.element);
  const columns = [
    h("div", { class: "stack" }, places),
    h("div", { class: "stack" }, story, !room.solo && h("div", { class: "panel" }, ctx.chat)),
  ];
  frame(root, { title: "Results" }, summary, h("div", { class: "results columns" }, columns));
  announce(`${headline} ${detail}`);
}
