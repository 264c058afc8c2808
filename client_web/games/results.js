/** Who beat whom, as the server's engine has it. A replay ranks with this. A live page shows the server's own ranks. */

/**
 * What one racer achieved. A ghost is a racer like any other.
 * @typedef {object} Result
 * @property {number} home the most cards that were ever home
 * @property {number} time_ms when that count was first reached
 * @property {boolean} [won]
 * @property {boolean} [removed]
 * @property {boolean} [cut_short] still playing when the race was ended early, because only bots were left
 */

/** Below 0 if `one` is ahead. @param {Result} one @param {Result} other */
const compare = (one, other) =>
  Number(Boolean(one.removed)) - Number(Boolean(other.removed)) ||
  other.home - one.home ||
  one.time_ms - other.time_ms;

/** Each result's place, which equals share. @param {Result[]} results */
export const places = (results) =>
  results.map((own) => results.filter((other) => compare(other, own) < 0).length + 1);

/**
 * Whether each result is a first place that was earned: by winning the game, or against rivals who had their chance.
 * @param {Result[]} results
 */
export const winners = (results) =>
  places(results).map((place, seat) => {
    const own = results[seat];
    const rivals = results.filter(({ removed }, other) => other !== seat && !removed);
    const beatThem = own.home > 0 && rivals.length > 0 && !rivals.some(({ cut_short }) => cut_short);
    return place === 1 && !own.removed && Boolean(own.won || beatThem);
  });

/** The indexes of the actions that no `undo` or `restart` took back. @param {string[]} actions */
function standingIndexes(actions) {
  /** @type {number[]} */
  const standing = [];
  for (const [index, action] of actions.entries()) {
    if (action === "undo") standing.pop();
    else if (action === "restart") standing.length = 0;
    else standing.push(index);
  }
  return standing;
}

/** @param {string[]} actions @param {number[]} indexes */
const movesAt = (actions, indexes) => indexes.flatMap((index) => actions[index].split(" "));

/** The moves that no `undo` or `restart` took back. @param {string[]} actions */
export const standingMoves = (actions) => movesAt(actions, standingIndexes(actions));

/**
 * The indexes of the actions that a run's result rests on. Restarts divide a run into attempts. The best is the one
 * that first had the most cards home, for as long as the actions that reached that many stand. If no card ever went
 * home, it is those that stand at the end.
 * @param {string[]} actions
 */
export function bestAttemptIndexes(actions) {
  // The cards home, and the most so far: at the deal, and after each action that stands.
  const homes = [{ home: 0, peak: 0 }];
  let [most, end, inBestAttempt] = [0, actions.length, false];
  for (const [index, action] of actions.entries()) {
    if (action === "restart") [homes.length, inBestAttempt] = [1, false];
    else if (action === "undo") homes.pop();
    else {
      const before = homes[homes.length - 1];
      const home = before.home + action.split(">f").length - ` ${action}`.split(" f").length;
      homes.push({ home, peak: Math.max(home, before.peak) });
    }
    const { peak } = homes[homes.length - 1];
    if (peak > most) [most, inBestAttempt] = [peak, true];
    if (inBestAttempt && peak === most) end = index + 1;
  }
  return standingIndexes(actions.slice(0, end));
}

/** The moves that a run's result rests on. @param {string[]} actions */
export const bestAttempt = (actions) => movesAt(actions, bestAttemptIndexes(actions));

/** How many moves a recorded run is credited with. Its record may be malformed. @param {import("../net/protocol.js").RunRecord} run */
export const moveCount = ({ timeline }) =>
  bestAttempt(Array.isArray(timeline) ? timeline.map((entry) => String(entry?.[1])) : []).length;
