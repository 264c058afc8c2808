/** What an entrant and an organiser can do on a tournament's page. */

import { t } from "../../i18n/index.js";
import { openLink, overlayDetails } from "../../race/links.js";
import { button, linkButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";
import { carryOut } from "../../ui/requests.js";

/** @import { RunTournament, Tournament } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** @param {Tournament} tournament */
const takesEntries = ({ ending, rounds, planned_rounds, you }) =>
  !ending &&
  !rounds.at(-1)?.final &&
  (you.status === "withdrawn" || (you.status === null && rounds.length < planned_rounds));

/** What the viewer should know about their own part. @param {Tournament} tournament @param {boolean} isRacing */
export function ownPart(tournament, isRacing) {
  const { you, ending, phase, rounds, planned_rounds, final, club } = tournament;
  if (you.status === "removed") return t("error.removed_from_tournament");
  if (ending) return "";
  if (isRacing) return t("tournament.you.racing");
  if (you.status === "in") {
    if (rounds.at(-1)?.final) return you.room ? t("tournament.you.done") : t("tournament.you.eliminated");
    if (rounds.length < planned_rounds) return t("tournament.you.in");
    return final ? t("tournament.you.final", { count: final }) : t("tournament.you.done");
  }
  if (!takesEntries(tournament)) return "";
  if (phase === "running") return t("tournament.you.late");
  return club ? t("tournament.you.club") : "";
}

/** @param {PageContext} ctx @param {Tournament} tournament @param {boolean} isRacing */
export function entrantControls(ctx, tournament, isRacing) {
  const { code, you, phase, ending, starts_at, rounds } = tournament;
  const withdrawal = { title: t("withdraw.title"), text: t("withdraw.text"), yes: t("withdraw.yes") };
  const withdraw = () =>
    carryOut(ctx, { type: "leave_tournament", code }, phase === "running" ? withdrawal : undefined);
  const link = { path: `/t/${code}`, title: t("tournament.link"), text: t("tournament.link.text") };
  return h(
    "div",
    { class: "row" },
    isRacing &&
      linkButton(t("tournament.toTable"), `/r/${you.room}`, { kind: "primary large", icon: "play" }),
    takesEntries(tournament) &&
      button(t("tournament.enter"), () => carryOut(ctx, { type: "join_tournament", code }), {
        kind: "primary large",
        icon: "flag",
      }),
    phase === "open" &&
      starts_at !== null &&
      linkButton(t("tournament.calendar"), `/api/tournaments/${code}.ics`, {
        icon: "calendar",
        download: true,
      }),
    button(t("tournament.share"), () => openLink(ctx, link, overlayDetails(ctx, `/t/${code}/overlay`)), {
      icon: "qr",
    }),
    you.status === "in" &&
      !ending &&
      !rounds.at(-1)?.final &&
      button(t("withdraw.yes"), withdraw, { kind: "quiet" }),
  );
}

/** @param {PageContext} ctx @param {Tournament} tournament */
export function organiserPanel(ctx, { code, you, phase, ending, paused, rounds, entrants, weekly }) {
  if (!you.organises || ending) return null;
  const inPlay = rounds.find(({ over }) => !over);

  /** @param {"start_tournament" | "pause_tournament" | "resume_tournament"} type @param {import("../../ui/buttons.js").ButtonOptions} options */
  const atOnce = (type, options) =>
    button(t(`organiser.${type}`), () => carryOut(ctx, { type, code }), options);

  /** @param {Exclude<RunTournament["type"], Parameters<typeof atOnce>[0]>} type @param {string} [kind] */
  function afterAsking(type, kind) {
    const label = t(`organiser.${type}`);
    const question = { title: label, text: t(`organiser.${type}.text`), yes: label, no: t("organiser.no") };
    return button(label, () => carryOut(ctx, { type, code }, question), { kind });
  }

  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("organiser.title")),
    h(
      "div",
      { class: "row" },
      phase === "open" &&
        atOnce("start_tournament", { kind: "primary", icon: "play", disabled: entrants < 2 }),
      phase === "running" &&
        (paused
          ? atOnce("resume_tournament", { kind: "primary", icon: "play" })
          : atOnce("pause_tournament", { icon: "pause" })),
      inPlay && !inPlay.time_called && afterAsking("call_round"),
      weekly && afterAsking("stop_repeating", "quiet"),
      afterAsking("cancel_tournament", "quiet danger"),
    ),
    phase === "open" && entrants < 2 && h("p", { class: "detail" }, t("error.too_few_entrants")),
    paused && inPlay && h("p", { class: "detail" }, t("organiser.willPause")),
  );
}
