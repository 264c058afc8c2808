/** The lines of play that a review steps through. It touches no DOM. */

import { opening, positions } from "../../games/deal.js";
import { parseMove } from "../../games/moves.js";
import { bestAttemptIndexes } from "../../games/results.js";

/** @import { Position } from "../../games/game.js" */
/** @import { Move } from "../../games/moves.js" */
/** @import { RaceRecord, RunRecord, Variant } from "../../net/protocol.js" */

/**
 * @typedef {object} Line
 * @property {Variant} variant
 * @property {RaceRecord} record
 * @property {RunRecord} run
 * @property {number} played how many of its first moves are the run's. The rest are the solver's.
 * @property {Move[]} moves from the deal
 * @property {Position[]} positions one more than the moves
 */

/**
 * One action of a line. A `detour` is whatever was played before it and taken back.
 * @typedef {{ moves: number, waitedMs: number, detour: boolean }} Turn
 */

/** The attempt that a run's result rests on. @param {Variant} variant @param {RaceRecord} record @param {RunRecord} run */
export function playedLine(variant, record, run) {
  /** @type {Move[]} */
  const moves = [];
  /** @type {Turn[]} */
  const turns = [];
  let previous = -1;
  for (const index of bestAttemptIndexes(run.timeline.map(([, action]) => action))) {
    const [ms, action] = run.timeline[index];
    const waitedMs = ms - (run.timeline[previous]?.[0] ?? 0);
    turns.push({ moves: moves.length, waitedMs, detour: index > previous + 1 });
    moves.push(...action.split(" ").map(parseMove));
    previous = index;
  }
  const reached = positions(variant, record, opening(variant, record), moves);
  return { variant, record, run, played: moves.length, moves, positions: reached, turns };
}

/** @param {Line} line @param {number} fork how many of its moves to keep @param {string[]} texts @returns {Line} */
export function branch({ variant, record, run, ...line }, fork, texts) {
  const moves = texts.map(parseMove);
  return {
    variant,
    record,
    run,
    played: fork,
    moves: [...line.moves.slice(0, fork), ...moves],
    positions: [...line.positions.slice(0, fork), ...positions(variant, record, line.positions[fork], moves)],
  };
}

/** Which pile holds what does not matter. @param {Position} position */
const fingerprint = ({ tableau, waste, stock, cells, face_down }) =>
  `${stock}|${waste}|${cells?.toSorted()}|${face_down}|${tableau.map(String).sort().join("|")}`;

/**
 * Where two games parted: the last position that they shared, in whatever order they reached it. Two wins end in
 * the same position, so for those it is where the longest stretch apart began. Null if they never part.
 * @param {Line} own @param {Line} rival
 * @returns {{ own: number, rival: number } | null} how many moves each had made
 */
export function parting(own, rival) {
  const rivalAt = new Map(rival.positions.map((position, moves) => [fingerprint(position), moves]));
  const shared = own.positions.flatMap((position, moves) => {
    const theirs = rivalAt.get(fingerprint(position));
    return theirs === undefined ? [] : [{ own: moves, rival: theirs }];
  });
  const last = shared[shared.length - 1];
  if (last.rival < rival.moves.length) return last;
  const apart = shared.map((meeting, index) => (shared[index + 1]?.own ?? own.moves.length) - meeting.own);
  const longest = Math.max(...apart);
  const widest = shared[apart.indexOf(longest)];
  return longest > 1 && widest.rival < rival.moves.length ? widest : null;
}
