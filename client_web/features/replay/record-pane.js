/** The replay's Record pane: the results, the download, and what the check of the record found. */

import { isolate, t } from "../../i18n/index.js";
import { GHOST_ID, racersOf } from "../../race/racers.js";
import { recordUrl } from "../../race/record.js";
import { seedProof } from "../../race/results.js";
import { standings } from "../../race/standings.js";
import { button, icon, linkButton } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/render.js";

/** @import { RaceRecord } from "../../net/protocol.js" */
/** @import { Entrant } from "../../race/racers.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @import { Finding } from "./audit.js" */

/** @param {RaceRecord} record @param {import("../../race/racers.js").Racer} racer */
function runLinks({ race, practice }, { player, name, mine }) {
  /** @param {string} page @param {string} action */
  const link = (page, action) =>
    h(
      "a",
      {
        href: `/${page}/${race}/${player}`,
        "aria-label": t("replay.runLink", { action, name: isolate(name) }),
      },
      action,
    );
  return h(
    "span",
    { class: "run-links" },
    !practice && link("ghost", t(mine ? "results.beatMyTime" : "replay.beatThisTime")),
    link("review", t("results.review")),
  );
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {Entrant[]} entrants */
function openResults({ connection, signal }, record, entrants) {
  const table = standings(racersOf(entrants, connection.player), {
    more: (racer) => racer.player !== GHOST_ID && runLinks(record, racer),
  });
  openDialog(t("results.title"), table, { kind: "replay-results", signal });
}

/** A warning that nobody can miss, if any check failed. @param {Finding[]} findings */
export function auditAlarm(findings) {
  const failures = findings.filter(({ passed }) => !passed).map((finding) => [" ", finding.text]);
  return (
    failures.length > 0 &&
    h("p", { class: "notice audit-alarm", role: "alert" }, h("b", null, t("audit.alarm")), failures)
  );
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {Entrant[]} entrants @param {Finding[]} findings */
export function recordPane(ctx, record, entrants, findings) {
  const actions = h(
    "div",
    { class: "row replay-actions" },
    button(t("replay.results"), () => openResults(ctx, record, entrants), { kind: "primary small" }),
    linkButton(t("replay.download"), recordUrl(record.race), {
      kind: "small",
      icon: "download",
      download: `impatience-${record.race}.json`,
    }),
  );
  const lines = findings.map((finding) =>
    h(
      "li",
      { class: finding.passed ? "passed" : "failed" },
      icon(finding.passed ? "check" : "close"),
      finding.text,
    ),
  );
  const report = h(
    "section",
    { class: "audit" },
    h(
      "h2",
      { class: "eyebrow" },
      t(findings.every(({ passed }) => passed) ? "audit.passed" : "audit.failed"),
    ),
    h("ul", null, lines),
    seedProof(record, t("audit.compare")),
  );
  return [actions, report];
}
