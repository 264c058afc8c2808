/** The results of a daily attempt: where it ranks, and a result to share. */

import { h } from "../../legacy/dom.js";
import { frame, link } from "../../legacy/frame.js";
import { every, setText } from "../../legacy/live.js";
import { afterwards, outcome, proof } from "../../legacy/results.js";
import { copyButton } from "../../legacy/share.js";
import { announce } from "../../ui/announce.js";
import { useStyles } from "../../ui/loading.js";
import { liveBoard } from "./board.js";
import { dayAt, dayName, nextDeal } from "./dates.js";
import { followProfile } from "./follow.js";
import { histogramPanel } from "./histogram.js";
import { shareText } from "./result.js";

useStyles(import.meta.resolve("./daily.css"));
useStyles(import.meta.resolve("./leaders.css"));

/** @import { Board } from "./documents.js" */

/**
 * @param {HTMLElement} root
 * @param {import("../../race/screens.js").RoomContext} ctx
 * @param {import("../../net/protocol.js").Room} room
 * @param {string} day
 */
export async function showDailyResults(root, ctx, room, day) {
  const { connection, signal } = ctx;
  if (signal.aborted) return;
  const { variant, racers, headline, detail, chart } = outcome(ctx, room);

  /** @type {{ board?: Board, streak?: number }} */
  const known = {};
  const message = () => shareText(connection, { variant, day, result: racers[0], ...known });
  const preview = h("p", { class: "daily-share" }, message());
  const histogram = histogramPanel(connection.player);
  const board = liveBoard(ctx, { routes: "/api/daily", variant, period: day }, (page) => {
    histogram.update(page);
    known.board = page;
    setText(preview, message());
  });
  followProfile(ctx, ({ streak }) => {
    known.streak = streak.current;
    setText(preview, message());
  });

  const next = h("p", { class: "small muted" });
  const tick = () =>
    setText(next, dayAt(connection.now()) > day ? "A new deal is waiting." : nextDeal(connection.now()));
  every(1000, tick, signal);

  const summary = h(
    "section",
    { class: "verdict stack" },
    h("p", { class: "eyebrow" }, `Daily ${variant.name} · ${dayName(day)}`),
    h("h1", null, headline),
    h("p", null, detail),
    room.left_off && h("p", { class: "note" }, room.left_off),
    h(
      "div",
      { class: "row" },
      !room.left_off && copyButton("Copy result", message, "primary"),
      link("All boards", `/daily/${variant.id}`),
    ),
    next,
  );
  const sharing = h(
    "section",
    { class: "panel stack", hidden: Boolean(room.left_off) },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, "To share"),
      h("p", { class: "small muted" }, "No spoilers"),
    ),
    preview,
  );
  const story = h(
    "section",
    { class: "panel stack" },
    h("div", { class: "row spread" }, h("h2", null, "Cards home"), afterwards(ctx, room)),
    chart.element,
    proof(room),
  );
  const leaders = h("section", { class: "panel stack leaders" }, h("h2", null, "Leaderboard"), board);
  const columns = [leaders, h("div", { class: "stack" }, histogram.element, sharing, story)];
  frame(root, { title: "Daily results" }, summary, h("div", { class: "results columns" }, columns));
  announce(`${headline} ${detail} ${room.left_off ?? ""}`);
}
