/** Where a player's game went wrong, with their moves and a winning line to step through. */

import { opening, positions } from "../../games/deal.js";
import { parseMove } from "../../games/moves.js";
import { h } from "../../legacy/dom.js";
import { choiceField } from "../../legacy/fields.js";
import { frame, link, messagePage, waitingPage } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { Refusal } from "../../net/refusal.js";
import { BoardView } from "../../table/board.js";
import { describeMove } from "../../table/words.js";
import { useStyles } from "../../ui/loading.js";
import { Stepper } from "./stepper.js";
import { verdict } from "./verdict.js";

useStyles(import.meta.resolve("./review.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Variant } from "../../games/game.js" */
/** @import { Deal } from "../../games/deal.js" */
/** @import { Line } from "./stepper.js" */
/** @import { Review } from "./verdict.js" */

/** @typedef {{ player: string, name: string, moves: string[] }} Run */
/** @typedef {Deal & { variant: string, players: Run[] }} RaceRecord */

const CAVEAT = "The solver knows the order of the stock, which no player does. Undone moves are not counted.";

/** By HTTP status. @type {Record<number, [title: string, text: string]>} */
const NO_RECORD = {
  403: ["No review yet", "This deal is still secret. The review opens once everyone has played it."],
  404: ["No such race", "Check the link. Races are not kept for ever."],
};

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal, navigate } = ctx;
  const { race, player } = params;
  const home = link("Home", "/");
  waitingPage(root, "Reviewing the game…", "The solver is looking for a win. This can take a little while.");
  try {
    const response = await fetch(`/api/races/${encodeURIComponent(race)}`, { signal });
    if (response.status in NO_RECORD) return void messagePage(root, ...NO_RECORD[response.status], home);
    if (!response.ok) throw new Refusal(await response.json());
    /** @type {RaceRecord} */
    const record = await response.json();
    const run = record.players.find((each) => each.player === player);
    if (!run) return void messagePage(root, "No such player", "They did not play in this race.", home);

    const review = await connection.request({ type: "review", race, player }, { signal });
    if (!signal.aborted) showReview(root, ctx, connection.variant(record.variant), record, run, review);
  } catch (error) {
    if (signal.aborted) return;
    const text = error instanceof Refusal ? error.message : "The server could not be reached.";
    const again = button("Try again", () => navigate(location.pathname), { kind: "primary" });
    messagePage(root, "The review did not arrive", text, again, home);
  }
}

/**
 * @param {HTMLElement} root @param {PageContext} ctx @param {Variant} variant
 * @param {RaceRecord} record @param {Run} run @param {Review} review
 */
function showReview(root, { signal }, variant, record, run, review) {
  const turn = review.winnable_until ?? 0;
  /** @param {string[]} texts @param {string} ending @returns {Line} */
  const lineOf = (texts, ending) => {
    const moves = texts.map(parseMove);
    return { moves, positions: positions(record, opening(variant, record), moves), ending };
  };
  const won = review.line?.length === 0;
  const played = lineOf(run.moves, won ? "Every card is home." : "Play stopped here.");
  if (review.blunder) played.fault = turn;
  const winning = review.line?.length
    ? lineOf([...run.moves.slice(0, turn), ...review.line], "Every card is home.")
    : null;

  const felt = h("div", { class: variant.piles > 10 ? "review-felt review-crowded" : "review-felt" });
  const view = new BoardView(felt, variant, { label: "The cards at this move", longest: variant.depth + 8 });
  signal.addEventListener("abort", () => view.destroy());
  const stepper = new Stepper(view, signal);
  /** @param {string} name */
  const follow = (name) => {
    stepper.follow(name === "winning" && winning ? winning : played, won ? 0 : turn);
    choice.set(name);
  };
  const choice = choiceField("Step through", { played: "As played", winning: "Winning line" }, follow);
  follow(review.blunder || !winning ? "played" : "winning");

  /** @param {Line | null} line */
  const turning = (line) => (line?.moves[turn] ? describeMove(line.positions[turn], line.moves[turn]) : "");
  const { title, text } = verdict(review, { played: turning(played), better: turning(winning) });
  const summary = h(
    "section",
    { class: "panel stack review-summary" },
    h("p", { class: "eyebrow" }, h("bdi", { class: "name" }, run.name), ` · ${variant.name}`),
    h("h1", null, title),
    h("p", null, text),
  );
  const controls = h("div", { class: "review-controls" }, winning && choice.element, stepper.element);
  const footnote = h(
    "div",
    { class: "stack review-footnote" },
    h("p", { class: "muted small" }, CAVEAT),
    history.length > 1 && button("Back", () => history.back(), { kind: "small" }),
  );
  const page = h("div", { class: "review" }, summary, felt, controls, footnote);
  frame(root, { title: "Review", width: "full" }, page);
}
