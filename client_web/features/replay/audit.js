/** Checks a record in the viewer's own browser, so that they need not trust the server. */

import { commitment, deal } from "../../games/deal.js";

/** @import { RaceRecord, Variant } from "../../net/protocol.js" */
/** @import { Timeline } from "../../race/timeline.js" */

/** @typedef {{ check: "commitment" | "deal" | "moves", passed: boolean }} Finding */

/** @param {Variant} variant @param {RaceRecord} record @param {Timeline[]} timelines @returns {Finding[]} */
export function audit(variant, record, timelines) {
  const { tableau, stock } = deal(variant, record.seed);
  return [
    { check: "commitment", passed: commitment(record.seed) === record.commitment },
    {
      check: "deal",
      passed: JSON.stringify([tableau, stock]) === JSON.stringify([record.tableau, record.stock]),
    },
    { check: "moves", passed: timelines.every(({ legal }) => legal) },
  ];
}
