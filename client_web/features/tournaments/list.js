/** A list of tournaments: a player's, or a club's. */

import { facts, t } from "../../i18n/index.js";
import { button, icon } from "../../ui/buttons.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";
import { openPlanner } from "./planner.js";
import { whenText } from "./words.js";

/** @import { TournamentSummary } from "../../net/protocol.js" */

const RECENT = 3;

/** @param {TournamentSummary} tournament */
function line(tournament) {
  const { code, name, entrants, weekly, phase } = tournament;
  const about = facts(
    whenText(tournament),
    weekly && phase !== "finished" && t("tournament.weekly"),
    t("tournament.size", { count: entrants }),
  );
  return h(
    "li",
    { key: code },
    h(
      "a",
      { href: `/t/${code}` },
      h("span", { class: "listed-event" }, playerName(name), h("small", { class: "detail" }, about)),
      phase === "running" && h("span", { class: "badge accent" }, t("round.live")),
      icon("next"),
    ),
  );
}

/** @param {TournamentSummary[]} tournaments */
const list = (tournaments) => tournaments.length > 0 && h("ul", { class: "lines" }, tournaments.map(line));

/**
 * @param {import("../../ui/page.js").PageContext} ctx @param {TournamentSummary[]} tournaments
 * @param {{ mayPlan: boolean, club?: string }} options
 */
export function tournamentsPanel(ctx, tournaments, { mayPlan, club }) {
  const byStart = tournaments.toSorted((a, b) => (a.starts_at ?? 0) - (b.starts_at ?? 0));
  const past = byStart.filter(({ phase }) => phase === "finished").reverse();
  const coming = byStart.filter(({ phase }) => phase !== "finished");
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("tournaments.title")),
    list([...coming, ...past.slice(0, RECENT)]) || h("p", { class: "small muted" }, t("tournaments.none")),
    past.length > RECENT &&
      h("details", null, h("summary", null, t("tournaments.earlier")), list(past.slice(RECENT))),
    mayPlan && button(t("planner.title"), () => openPlanner(ctx, club), { icon: "trophy" }),
  );
}
