/** Checking a record in the viewer's own browser, and saying what was found. */

import { commitment, deal } from "../../games/deal.js";
import { h } from "../../legacy/dom.js";
import { icon } from "../../legacy/icons.js";

/** @import { Variant } from "../../games/game.js" */
/** @import { RaceRecord } from "../../race/record.js" */
/** @import { Timeline } from "../../race/timeline.js" */

/** @typedef {{ passed: boolean, text: string }} Finding */

/** @param {Variant} variant @param {RaceRecord} record @param {Timeline[]} timelines @returns {Finding[]} */
export function audit(variant, record, timelines) {
  const { tableau, stock } = deal(variant, record.seed);
  /** @type {[passed: boolean, yes: string, no: string][]} */
  const checks = [
    [
      commitment(record.seed) === record.commitment,
      "The seed matches the commitment.",
      "The seed does not match the commitment.",
    ],
    [
      JSON.stringify([tableau, stock]) === JSON.stringify([record.tableau, record.stock]),
      "The seed gives these very cards.",
      "The seed does not give these cards.",
    ],
    [timelines.every(({ legal }) => legal), "Every move keeps the rules.", "A move breaks the rules."],
  ];
  return checks.map(([passed, yes, no]) => ({ passed, text: passed ? yes : no }));
}

/** A warning that nobody can miss, if anything failed. @param {Finding[]} findings */
export function alarm(findings) {
  const faults = findings.filter(({ passed }) => !passed).map(({ text }) => text);
  return (
    faults.length > 0 &&
    h(
      "p",
      { class: "notice audit-alarm", role: "alert" },
      h("b", null, "Do not trust this record."),
      ` ${faults.join(" ")}`,
    )
  );
}

/** @param {RaceRecord} record @param {Finding[]} findings */
export function auditReport(record, findings) {
  const sound = findings.every(({ passed }) => passed);
  const lines = findings.map(({ passed, text }) =>
    h("li", { class: passed ? "passed" : "failed" }, icon(passed ? "check" : "close"), text),
  );
  const facts = Object.entries({ Seed: record.seed, Commitment: record.commitment }).map(([term, value]) =>
    h("div", null, h("dt", null, term), h("dd", null, h("code", null, h("bdi", null, value)))),
  );
  return h(
    "section",
    { class: "audit" },
    h("h2", { class: "eyebrow" }, sound ? "Checked in your browser" : "The check failed"),
    h("ul", null, lines),
    h(
      "details",
      null,
      h("summary", null, "Seed and commitment"),
      h("dl", { class: "summary" }, facts),
      h("p", { class: "detail" }, "Racers can compare this commitment with the one they had from the start."),
    ),
  );
}
