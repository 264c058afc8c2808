/** Works a race's result out again from its timelines, and finds what its record claims wrongly, as `verify` does. */

import { packSize } from "./cards.js";
import { status } from "./game.js";
import { places, standingMoves, winners } from "./results.js";
import { isCount } from "./timeline.js";

/** @import { RaceRecord, Variant } from "../net/protocol.js" */
/** @import { Result } from "./results.js" */
/** @import { Timeline } from "./timeline.js" */

/**
 * @typedef {object} Discrepancy
 * @property {number | null} seat the index of the player whom it concerns, or null for the race as a whole
 * @property {string} field the field of the record that is false
 * @property {unknown} [claimed]
 * @property {string | number | boolean} [truth] what the field should hold, if only one value can be right
 */

const UNDO_RULES = ["free", "safe", "none"];

/** The first of these fields that holds something else. @param {object} fields @param {Record<string, Discrepancy["truth"]>} truths */
function mismatch(fields, truths) {
  const claims = /** @type {Record<string, unknown>} */ (fields);
  const field = Object.keys(truths).find((name) => claims[name] !== truths[name]);
  return field ? { field, claimed: claims[field], truth: truths[field] } : null;
}

/** @param {Variant} variant @param {Timeline} timeline @returns {Omit<Discrepancy, "seat"> | null} */
function falseClaimOfRun(variant, timeline) {
  const { run, actions, over } = timeline;
  if (!timeline.legal) return { field: "timeline" };
  const flag = /** @type {const} */ (["removed", "cut_short"]).find(
    (name) => typeof (run[name] ?? false) !== "boolean",
  );
  if (flag) return { field: flag, claimed: run[flag] };
  if (JSON.stringify(run.moves) !== JSON.stringify(standingMoves(actions))) return { field: "moves" };

  const reached = status(variant, timeline.positions[actions.length]);
  const lastMs = timeline.times.at(-1) ?? 0;
  const found = mismatch(run, {
    status: run.removed || reached === "playing" ? "finished" : reached,
    ...timeline.bestAfter(actions.length),
    ...(over && { ended_ms: lastMs }),
  });
  if (found) return found;
  if (!isCount(run.ended_ms) || run.ended_ms < lastMs) return { field: "ended_ms", claimed: run.ended_ms };
  return run.cut_short && (over || !run.bot) ? { field: "cut_short", claimed: true } : null;
}

/** The ghost's run is in another race's record, so its figures are taken on trust. @param {Variant} variant @param {RaceRecord} record */
function falseClaimOfRace(variant, record) {
  const { players, ghost } = record;
  const possible =
    !ghost || (isCount(ghost.home) && isCount(ghost.time_ms) && ghost.home <= packSize(variant));
  const duration_ms = Math.max(...players.map(({ ended_ms }) => ended_ms));
  return mismatch(record, { duration_ms }) ?? (possible ? null : { field: "ghost" });
}

/** What a record claims of each player, and then of its ghost. @param {Variant} variant @param {RaceRecord} record @returns {Result[]} */
export const resultsOf = (variant, { players, ghost }) =>
  [...players, ...(ghost ? [ghost] : [])].map((run) => ({
    ...run,
    won: run.home === packSize(variant),
  }));

/** @param {(Omit<Discrepancy, "seat"> | null)[]} claims one for each player @returns {Discrepancy[]} */
const bySeat = (claims) => claims.flatMap((claim, seat) => (claim ? [{ seat, ...claim }] : []));

/**
 * At most one for each player. Places are judged only if every run is sound, since they rest on all.
 * @param {Variant} variant @param {RaceRecord} record @param {Timeline[]} timelines those of its players
 * @returns {Discrepancy[]}
 */
export function discrepancies(variant, record, timelines) {
  if (!UNDO_RULES.includes(record.undo)) return [{ seat: null, field: "undo", claimed: record.undo }];
  const ofRuns = bySeat(timelines.map((timeline) => falseClaimOfRun(variant, timeline)));
  if (ofRuns.length > 0) return ofRuns;
  const ofRace = falseClaimOfRace(variant, record);
  if (ofRace) return [{ seat: null, ...ofRace }];

  const results = resultsOf(variant, record);
  const [place, winner] = [places(results), winners(results)];
  // The first release's records name no winner.
  const namesWinners = record.players.some((run) => run.winner != null);
  return bySeat(
    record.players.map((run, seat) =>
      mismatch(run, { place: place[seat], ...(namesWinners && { winner: winner[seat] }) }),
    ),
  );
}
