/** Checks a record in the viewer's own browser, so that they need not trust the server. */

import { discrepancies } from "../../games/audit.js";
import { commitment, deal } from "../../games/deal.js";
import { isolate, t } from "../../i18n/index.js";

/** @import { Discrepancy } from "../../games/audit.js" */
/** @import { Timeline } from "../../games/timeline.js" */
/** @import { RaceRecord, Variant } from "../../net/protocol.js" */

/** @typedef {{ passed: boolean, text: string }} Finding */

/** Fields and values are named as the downloaded file has them. @param {Discrepancy} discrepancy @param {Timeline[]} timelines */
function causeOf({ seat, field, claimed, truth }, timelines) {
  const quoted = (/** @type {unknown} */ value) => isolate(JSON.stringify(value ?? null));
  const timeline = seat === null ? null : timelines[seat];
  let cause;
  if (field === "timeline")
    cause = t("audit.cause.timeline", { number: (timeline?.actions.length ?? 0) + 1 });
  else if (field === "moves") cause = t("audit.cause.moves");
  else if (truth === undefined) cause = t("audit.cause.impossible", { field });
  else cause = t("audit.cause.false", { field, claimed: quoted(claimed), truth: quoted(truth) });
  return timeline ? t("audit.causeOf", { name: isolate(timeline.run.name), cause }) : cause;
}

/** @param {"commitment" | "deal"} check @param {boolean} passed @returns {Finding} */
const finding = (check, passed) => ({ passed, text: t(`audit.${check}.${passed ? "passed" : "failed"}`) });

/** @param {Variant} variant @param {RaceRecord} record @param {Timeline[]} timelines @returns {Finding[]} */
export function audit(variant, record, timelines) {
  const { tableau, stock } = deal(variant, record.seed);
  const falseClaims = discrepancies(variant, record, timelines).map((each) => ({
    passed: false,
    text: causeOf(each, timelines),
  }));
  return [
    finding("commitment", commitment(record.seed) === record.commitment),
    finding("deal", JSON.stringify([tableau, stock]) === JSON.stringify([record.tableau, record.stock])),
    ...(falseClaims.length > 0 ? falseClaims : [{ passed: true, text: t("audit.result") }]),
  ];
}
