/** What the solver said of a game, as moments to go to. It touches no DOM. */

import { label } from "../../games/cards.js";
import { rulesOf } from "../../games/families.js";
import { cardsHidden } from "../../games/game.js";
import { STOCK } from "../../games/moves.js";
import { formatList, formatPercent, t } from "../../i18n/index.js";
import { describeMove, pileName } from "../../table/describe.js";
import { gainsOver } from "./gains.js";
import { branch } from "./lines.js";
import { slipOf } from "./slips.js";

/** @import { Mistake, Review, Swing } from "../../net/protocol.js" */
/** @import { Gain } from "./gains.js" */
/** @import { Line } from "./lines.js" */
/** @import { Slip } from "./slips.js" */
/** @import { Aside } from "./stepper.js" */

/**
 * A change in the estimated chance of winning, over the moves from index `moves` up to `until`.
 * @typedef {object} MomentFields
 * @property {"mistake" | "proved" | "badLuck" | "goodLuck"} kind
 * @property {number} until
 * @property {number} last the number of the last move that it blames, counting from 1
 * @property {string} title
 * @property {Aside | null} better
 * @property {Gain["kind"] | Slip | "ending" | null} tip the habit that would have helped
 */
/** @typedef {Swing & MomentFields} Moment */

/** The move that a line makes next, in words, or "" at its end. @param {Line | undefined} line @param {number} at */
export const moveAt = (line, at) =>
  line?.moves[at] ? describeMove(line.variant, line.positions[at], line.moves[at]) : "";

/**
 * The same, but told apart from `other`, which is the move of a twin card if it reads alike.
 * @param {Line | undefined} line @param {number} at @param {string} other
 */
export function otherMoveAt(line, at, other) {
  const move = moveAt(line, at);
  if (!line || !move || move !== other || line.moves[at].source === STOCK) return move;
  return t("review.moveFrom", { move, pile: pileName(line.moves[at].source) });
}

/** @param {Swing} swing */
export const percentages = ({ before, after }) => ({
  before: formatPercent(before),
  after: formatPercent(after),
});

/** @param {Moment} moment */
export const isMistake = ({ kind }) => kind === "mistake" || kind === "proved";

/** @param {Moment[]} moments */
export const costliestFirst = (moments) =>
  moments.toSorted((one, other) => other.before - other.after - (one.before - one.after));

/** The better line, and what it has over the game. @param {Line} game @param {Review} review @param {Mistake} mistake */
function advice(game, review, { moves, until, better }) {
  if (!better.length) return { better: null, tip: null };
  const aside = { name: t("review.better"), from: moves };
  const { variant, positions } = game;
  const isOpen = cardsHidden(positions[moves]) === 0;
  const line = branch(
    game,
    moves,
    isOpen && review.winnable_until === moves && review.line ? review.line : better,
  );
  const plain = { ...aside, line, note: isOpen ? t("review.why.ending") : "" };
  if (rulesOf(variant).alternates) return { better: plain, tip: slipOf(game, line, moves, until) };
  if (isOpen) return { better: plain, tip: /** @type {const} */ ("ending") };
  const played = positions[until];
  const beforeDraw = line.positions.findLast(({ stock }) => stock === played.stock);
  const gains = beforeDraw ? gainsOver(variant, played, beforeDraw) : [];
  const named = formatList(gains.map(({ kind, count }) => t(`review.gain.${kind}`, { count })));
  const note = gains.length ? t("review.why.gains", { gains: named }) : "";
  return { better: { ...aside, line, note }, tip: gains[0]?.kind ?? null };
}

/** @param {Line} game @param {Review} review @param {Mistake} mistake @returns {Moment} */
function mistakeMoment(game, review, mistake) {
  const { moves, before, after, proved } = mistake;
  // With no moves of its own, the mistake is the draw that follows. A proof names one move, which may be that draw.
  const until = Math.max(mistake.until, moves + 1);
  const last = proved ? (review.winnable_until ?? moves) + 1 : until;
  const words = { number: moves + 1, last, move: moveAt(game, moves) };
  const span =
    mistake.until === moves && game.moves[moves]?.source === STOCK
      ? "tooSoon"
      : last - moves > 1
        ? "moves"
        : "move";
  return {
    moves,
    until: Math.max(until, last),
    last,
    before,
    after,
    kind: proved ? "proved" : "mistake",
    title: t(`review.moment.${span}`, words),
    ...advice(game, review, mistake),
  };
}

/** @param {Line} game @param {Swing} swing @returns {Moment} */
function luckMoment(game, swing) {
  const until = swing.moves + 1;
  const { source } = game.moves[swing.moves];
  const [before, after] = game.positions.slice(swing.moves);
  const shown = source === STOCK ? after.waste.slice(before.waste.length) : after.tableau[source];
  const card = formatList(shown.map(label));
  return {
    ...swing,
    until,
    last: until,
    kind: swing.after < swing.before ? "badLuck" : "goodLuck",
    title: t(source === STOCK ? "review.moment.draw" : "review.moment.turned", { number: until, card }),
    better: null,
    tip: null,
  };
}

/** @param {Line} game @param {Review} review */
export function findingsOf(game, review) {
  const { mistakes, luck, chances, line } = review;
  const fork = review.winnable_until ?? 0;
  const moments = [
    ...mistakes.map((mistake) => mistakeMoment(game, review, mistake)),
    ...luck.map((swing) => luckMoment(game, swing)),
  ].sort((one, other) => one.moves - other.moves);
  return {
    review,
    moments,
    /** How many moves had been made when the player took over. */
    start: game.record.practice?.moves ?? 0,
    /** @type {import("../../ui/line-chart.js").Point[]} */
    points: chances.map(({ moves, chance }) => [moves, chance]),
    /** A win that the solver found with the stock in view. @type {Aside | null} */
    winning: line?.length ? { name: t("review.winning"), line: branch(game, fork, line), from: fork } : null,
    /** Whether that win rests on cards which the player had yet to see. */
    needsHindsight: cardsHidden(game.positions[fork]) > 0,
    /** The moment that the move at this index is part of. @param {number} at */
    momentAt: (at) => moments.find(({ moves, until }) => moves <= at && at < until),
  };
}

/** @typedef {ReturnType<typeof findingsOf>} Findings */
