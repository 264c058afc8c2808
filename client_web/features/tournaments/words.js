/** A tournament's times and stages, in words. Times are in the viewer's zone. */

import { formatClock, formatDate, t } from "../../i18n/index.js";
import { roundLabel } from "../../race/labels.js";

/** @import { Tournament, TournamentSummary } from "../../net/protocol.js" */

const HOUR_MS = 3_600_000;

export const ownZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone;

/** As a `datetime-local` input holds it. @param {number} ms */
export const localInput = (ms) =>
  new Date(ms - new Date(ms).getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

/** @param {number} ms @param {"long" | "short"} [length] */
export const momentText = (ms, length = "long") =>
  formatDate(ms, {
    weekday: length,
    day: "numeric",
    month: length,
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: length === "long" ? "short" : undefined,
  });

/** @param {Tournament} tournament @param {number} number */
export const roundName = ({ planned_rounds }, number) =>
  roundLabel({ round: number, rounds: planned_rounds });

/** For a list. @param {TournamentSummary} tournament */
export function whenText({ phase, ending, starts_at }) {
  if (phase === "running") return t("tournament.onNow");
  if (ending && ending !== "played") return t(`tournament.${ending}`);
  return starts_at ? momentText(starts_at, "short") : t("tournament.open");
}

/** @param {number} at @param {number} now */
const timeTo = (at, now) => formatClock(at - now + 999);

/** @param {Tournament} tournament @param {number} now */
function beforeTheStart({ starts_at, entrants }, now) {
  if (starts_at === null) return t("tournament.open");
  if (starts_at - now > HOUR_MS) return momentText(starts_at);
  if (starts_at > now) return t("tournament.startsIn", { time: timeTo(starts_at, now) });
  return t(entrants < 2 ? "tournament.needsTwo" : "tournament.dealing");
}

/** Where it stands, in a few words. @param {Tournament} tournament @param {number} now */
export function stageText(tournament, now) {
  const { phase, ending, paused, rounds, next_round_at } = tournament;
  const latest = rounds.at(-1);
  if (ending) return t(`tournament.${ending}`);
  if (latest && !latest.over) return roundName(tournament, latest.number);
  if (paused) return t("tournament.paused");
  if (phase === "open") return beforeTheStart(tournament, now);
  if (next_round_at === null || next_round_at <= now) return t("tournament.dealing");
  const round = roundName(tournament, rounds.length + 1);
  return t("tournament.nextIn", { round, time: timeTo(next_round_at, now) });
}
