/** /t/<code>: the one page of a tournament, for its entrants, its organiser and whoever follows it. */

import { facts, gameName, isolate, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { durationOrNone } from "../../race/settings.js";
import { linkButton } from "../../ui/buttons.js";
import { createNamePrompt } from "../../ui/names.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { element, h, render } from "../../ui/render.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { entrantControls, organiserPanel, ownPart } from "./controls.js";
import { createLeaders } from "./leaders.js";
import { FollowedRound, RoundPanel } from "./round.js";
import { hasPoints, podium, standingsPanel } from "./standings.js";
import { momentText, stageText } from "./words.js";

/** @import { Tournament } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

const TICK_MS = 250;

/** @param {PageContext} ctx @param {Tournament} tournament */
function aboutPanel({ connection }, tournament) {
  const { variant, planned_rounds, final, settings, starts_at, weekly, organiser, club, interval } =
    tournament;
  /** @param {string} term @param {import("../../ui/render.js").Child} value */
  const entry = (term, value) => value && h("div", null, h("dt", null, term), h("dd", null, value));
  const shape = facts(
    t("tournament.rounds", { count: planned_rounds }),
    final && t("tournament.final", { count: final }),
  );
  const deal = facts(t(`settings.grade.${settings.grade}`), settings.rated && t("settings.rated"));
  return h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("tournament.about")),
    h(
      "dl",
      { class: "summary" },
      entry(t("settings.game"), h("a", { href: `/rules/${variant}` }, gameName(connection.variant(variant)))),
      entry(
        t("planner.start"),
        starts_at !== null && facts(momentText(starts_at), weekly && t("tournament.weekly")),
      ),
      entry(t("planner.rounds"), shape),
      entry(t("settings.timeLimit"), durationOrNone(settings.time_limit)),
      entry(t("planner.interval"), durationOrNone(interval)),
      entry(t("settings.deal"), deal),
      entry(t("settings.undo"), t(`settings.undo.${settings.undo}`)),
      entry(t("club.label"), club && h("a", { href: `/l/${club.code}` }, h("bdi", null, club.name))),
      entry(t("organiser.title"), h("bdi", null, organiser.name)),
    ),
  );
}

class TournamentPage {
  /** @type {Tournament | null} */
  #tournament = null;
  #showsEveryone = false;
  #stage = element("p", { class: "tournament-stage", role: "timer" });
  /** @type {{ table: string, life: AbortController, element: HTMLElement } | null} */
  #leaders = null;
  #root;
  #ctx;
  #inPlay;
  #rounds;
  #namePrompt;
  #wakeLock;

  /** @param {HTMLElement} root @param {PageContext} ctx */
  constructor(root, ctx) {
    this.#root = root;
    this.#ctx = ctx;
    this.#inPlay = new FollowedRound(ctx, () => this.#draw());
    this.#rounds = new RoundPanel(ctx, () => this.#draw());
    this.#namePrompt = createNamePrompt(ctx);
    this.#wakeLock = new WakeLock(ctx.signal);
    every(TICK_MS, () => this.#tick(), ctx.signal);
    ctx.signal.addEventListener("abort", () => this.#stopWatching());
  }

  /** @param {Tournament} tournament */
  update(tournament) {
    this.#tournament = tournament;
    const { code, you, rounds, ending } = tournament;
    const awaitsRound = you.status === "in" && !ending;
    if (awaitsRound) this.#ctx.attendance.add(code);
    this.#wakeLock.hold(awaitsRound);
    this.#inPlay.follow(code, rounds.find(({ over }) => !over)?.number ?? 0, 0);
    this.#tick();
    this.#draw();
  }

  #tick() {
    if (this.#tournament) render(this.#stage, stageText(this.#tournament, this.#ctx.connection.now()));
  }

  #stopWatching() {
    if (!this.#leaders) return;
    this.#leaders.life.abort();
    this.#leaders = null;
    this.#ctx.rooms.exit();
  }

  /** Watching would take this socket out of a seat that it has just been given. @param {Tournament} tournament */
  #watchLeaders({ code, variant, you }) {
    const round = this.#inPlay.current;
    const isFree = !you.room || (round?.own && round.own.status !== "playing");
    const table = isFree ? round?.watch_codes[0] : undefined;
    if (table === this.#leaders?.table) return;
    this.#stopWatching();
    if (!round || !table) return;
    const life = new AbortController();
    this.#leaders = {
      table,
      life,
      element: createLeaders({ ...this.#ctx, signal: life.signal }, { code, variant }, round),
    };
  }

  #draw() {
    const ctx = this.#ctx;
    const tournament = this.#tournament;
    if (!tournament || ctx.signal.aborted) return;
    const { name, club, variant, you, ending } = tournament;
    const isRacing = you.room !== null && this.#inPlay.current?.own?.status === "playing";
    this.#watchLeaders(tournament);
    const about = facts(
      club ? isolate(club.name) : t("tournament.label"),
      gameName(ctx.connection.variant(variant)),
    );
    const top = h(
      "section",
      { class: "verdict stack tournament-top" },
      h("p", { class: "eyebrow" }, about),
      h("h1", null, h("bdi", null, name)),
      ending === "played" && hasPoints(tournament) ? podium(tournament) : this.#stage,
      h("p", { class: "muted status", role: "status" }, ownPart(tournament, isRacing)),
      entrantControls(ctx, tournament, isRacing),
    );
    const onShowAll = () => {
      this.#showsEveryone = true;
      this.#draw();
    };
    const tables = [
      standingsPanel(ctx, tournament, { all: this.#showsEveryone, onShowAll }),
      this.#rounds.view(tournament),
    ];
    // A phone shows them one under the other, and what is live belongs on top.
    const [first, second] = this.#inPlay.current ? tables.reverse() : tables;
    const left = [
      !ending && you.status === "in" && this.#namePrompt && h("div", { class: "panel" }, this.#namePrompt),
      organiserPanel(ctx, tournament),
      first,
    ];
    const right = [second, aboutPanel(ctx, tournament)];
    showPage(
      this.#root,
      { title: isolate(name) },
      top,
      this.#leaders?.element,
      h("div", { class: "columns" }, h("div", { class: "stack" }, left), h("div", { class: "stack" }, right)),
    );
  }
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal } = ctx;
  showWaiting(root, t("tournament.opening"));
  await connection.welcomed;
  if (signal.aborted) return;
  const whileItExists = new AbortController();
  signal.addEventListener("abort", () => whileItExists.abort());
  const page = new TournamentPage(root, { ...ctx, signal: whileItExists.signal });
  connection.follow(
    { type: "follow_tournament", code: params.code },
    {
      signal,
      onUpdate: (tournament) => page.update(tournament),
      onRefusal({ code, message }) {
        whileItExists.abort();
        const home = linkButton(t("common.home"), "/", { kind: "primary" });
        showMessage(
          root,
          t("tournament.unknown"),
          code === "not_found" ? t("tournament.unknown.text") : message,
          home,
        );
      },
    },
  );
}
