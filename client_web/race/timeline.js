/** A recorded run, unrolled so that any moment of it is a look-up. It touches no DOM. */

import { nextDraw, opening } from "../games/deal.js";
import { cardsHome, push, refusal } from "../games/game.js";
import { FOUNDATION, parseMove, STOCK, WASTE } from "../games/moves.js";

/** @import { RunRecord } from "../net/protocol.js" */
/** @import { Curve } from "./chart.js" */
/** @import { Deal } from "../games/deal.js" */
/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

/** How many items of an ascending list are at most `limit`. @param {ArrayLike<number>} sorted @param {number} limit */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The position after a move. It shares the piles that did not change, which keeps 32 long runs small.
 * @param {Deal} dealt @param {Position} position @param {Move} move
 */
function step(dealt, position, move) {
  const { source, target } = move;
  const { tableau, waste, stock, foundations } = position;
  const next = {
    tableau: tableau.map((pile, place) => (place === source || place === target ? pile.slice() : pile)),
    waste: source === STOCK || source === WASTE ? waste.slice() : waste,
    stock,
    foundations:
      target === FOUNDATION
        ? Object.fromEntries(Object.entries(foundations).map(([suit, heights]) => [suit, heights.slice()]))
        : foundations,
  };
  push(next, move, nextDraw(dealt, position));
  return next;
}

/** @param {Variant} variant @param {Deal} dealt @param {Position} start @param {string} action @returns {Position | null} null if illegal */
function play(variant, dealt, start, action) {
  let position = start;
  try {
    for (const move of action.split(" ").map(parseMove)) {
      if (refusal(variant, position, move)) return null;
      position = step(dealt, position, move);
    }
  } catch (error) {
    if (error instanceof SyntaxError) return null;
    throw error;
  }
  return position;
}

export class Timeline {
  /** When each action was made. @type {number[]} */
  times = [];
  /** The deal, then the position after each action. @type {Position[]} */
  positions;
  /** @type {Curve} */
  curve = [];
  /** False if the run has an action that the rules forbid. The timeline then stops short of it. */
  legal = true;

  /** @param {Variant} variant @param {Deal} dealt @param {RunRecord} run */
  constructor(variant, dealt, run) {
    this.run = run;
    this.positions = [opening(variant, dealt)];
    // The positions that undo can go back to, and the current one last.
    const stack = [...this.positions];
    for (const [ms, action] of run.timeline) {
      if (action === "restart") stack.length = 1;
      else if (action === "undo") stack.pop();
      else {
        const next = play(variant, dealt, stack[stack.length - 1], action);
        if (next) stack.push(next);
        else stack.length = 0;
      }
      const position = stack.at(-1);
      if (!position) {
        this.legal = false;
        break;
      }
      this.times.push(ms);
      this.positions.push(position);
      const home = cardsHome(position);
      if (home !== (this.curve.at(-1)?.[1] ?? 0)) this.curve.push([ms, home]);
    }
  }

  /**
   * The racer's line on the track.
   * @param {number} ms @param {number} [done] how many actions are made, where several share a millisecond
   * @returns {import("./racers.js").Entrant}
   */
  entrantAt(ms, done = countUpTo(this.times, ms)) {
    const { player, name, bot, status, time_ms, ended_ms } = this.run;
    const position = this.positions[done];
    const counts = { player, name, bot, home: cardsHome(position), stock: position.stock };
    const over = ms >= ended_ms && done === this.times.length;
    return over ? { ...counts, status, time_ms } : { ...counts, status: "playing" };
  }
}
