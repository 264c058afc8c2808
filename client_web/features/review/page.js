/** /review/<race>/<player>: where a game went wrong, with its moves and a winning line to step through. */

import { opening, positions } from "../../games/deal.js";
import { parseMove } from "../../games/moves.js";
import { facts, gameName, t } from "../../i18n/index.js";
import { openRecord, showUnavailable } from "../../race/record.js";
import { BoardView } from "../../table/board.js";
import { describeMove } from "../../table/describe.js";
import { button, linkButton } from "../../ui/buttons.js";
import { choiceField } from "../../ui/fields.js";
import { useStyles } from "../../ui/loading.js";
import { nameInText } from "../../ui/names.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { element, h } from "../../ui/render.js";
import { Stepper } from "./stepper.js";
import { verdict } from "./verdict.js";

useStyles(import.meta.resolve("./review.css"));

/** @import { RaceRecord, Review, RunRecord, Variant } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @import { Line } from "./stepper.js" */

/**
 * The best attempt as it was played, and a win that branches off it after `fork` moves, if the solver found one.
 * @param {Variant} variant @param {RaceRecord} record @param {Review} review
 */
function linesOf(variant, record, { moves, winnable_until, line, blunder }) {
  /** @param {string[]} texts @param {boolean} wins @returns {Line} */
  function lineOf(texts, wins) {
    const parsed = texts.map(parseMove);
    return { moves: parsed, positions: positions(record, opening(variant, record), parsed), wins };
  }
  const fork = winnable_until ?? 0;
  return {
    fork,
    played: { ...lineOf(moves, line?.length === 0), blunder: blunder ? fork : undefined },
    winning: line?.length ? lineOf([...moves.slice(0, fork), ...line], true) : null,
  };
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {RaceRecord} record @param {RunRecord} run @param {Review} review */
function showReview(root, { connection, signal }, record, run, review) {
  const variant = connection.variant(record.variant);
  const { fork, played, winning } = linesOf(variant, record, review);
  /** @param {Line | null} line */
  const moveAtFork = (line) =>
    line?.moves[fork] ? describeMove(line.positions[fork], line.moves[fork]) : "";
  const { title, text } = verdict(review, { played: moveAtFork(played), better: moveAtFork(winning) });

  const felt = element("div", { class: ["review-felt", variant.piles > 10 && "review-crowded"] });
  const board = new BoardView(felt, variant, { label: t("review.board"), longest: variant.depth + 8 });
  const stepper = new Stepper(board, draw, signal);
  /** @param {"played" | "winning"} name */
  const follow = (name) => stepper.follow((name === "winning" && winning) || played, played.wins ? 0 : fork);

  function draw() {
    const summary = h(
      "section",
      { class: "panel stack review-summary" },
      h("p", { class: "eyebrow" }, facts(nameInText(run), gameName(variant))),
      h("h1", null, title),
      h("p", null, text),
      review.moves.join() !== run.moves.join() && h("p", { class: "muted small" }, t("review.bestAttempt")),
    );
    const choice = choiceField({
      name: "line",
      label: t("review.lines"),
      options: /** @type {const} */ (["played", "winning"]),
      describe: (name) => t(`review.line.${name}`),
      value: stepper.line === winning ? "winning" : "played",
      onChange: follow,
    });
    const controls = h("div", { class: "review-controls" }, winning && choice, stepper.view());
    const footnote = h(
      "div",
      { class: "stack review-footnote" },
      h("p", { class: "muted small" }, t("review.caveat")),
      history.length > 1 && button(t("review.back"), () => history.back(), { kind: "small" }),
    );
    showPage(
      root,
      { title: t("review.title") },
      h("div", { class: "review" }, summary, felt, controls, footnote),
    );
  }

  signal.addEventListener("abort", () => board.destroy());
  follow(review.blunder ? "played" : "winning");
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal } = ctx;
  const record = await openRecord(root, ctx, "review");
  if (!record) return;
  const run = record.players.find(({ player }) => player === params.player);
  if (!run)
    return showMessage(
      root,
      t("review.noPlayer.title"),
      t("review.noPlayer.text"),
      linkButton(t("common.home"), "/"),
    );

  /** @param {number} count how many reviews are before this one */
  const wait = (count) =>
    showWaiting(
      root,
      t("record.loading.review"),
      count ? t("review.queued", { count }) : t("review.waiting"),
    );
  wait(0);
  connection.on(
    "review_queued",
    ({ race, player, ahead }) => race === record.race && player === run.player && wait(ahead),
    signal,
  );
  await connection.request({ type: "review", race: record.race, player: run.player }, { signal }).then(
    (review) => showReview(root, ctx, record, run, review),
    (refusal) => signal.aborted || showUnavailable(root, ctx, "review", refusal),
  );
}
