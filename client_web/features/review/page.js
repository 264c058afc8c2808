/** /review/<race>/<player>: a game to step through, with what decided it. `?move=` opens it before that move. */

import { facts, t } from "../../i18n/index.js";
import { currentPath, replaceAddress } from "../../lib/site.js";
import { Refusal } from "../../net/refusal.js";
import { practiceOpener } from "../../race/practice.js";
import { openRecord } from "../../race/record.js";
import { BoardView } from "../../table/board.js";
import { announce } from "../../ui/announce.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showMessage, showPage } from "../../ui/page.js";
import { prefersReducedMotion } from "../../ui/prefs.js";
import { element, h } from "../../ui/render.js";
import { pausesPanel, winnerOf, winnerPanel } from "./against.js";
import { dockView, spokenCaption } from "./dock.js";
import { findingsOf, isMistake } from "./findings.js";
import { playedLine } from "./lines.js";
import { momentsPanel } from "./moments.js";
import { Stepper } from "./stepper.js";
import { hindsightPanel, summaryPanel, verdictOf, verdictPanel } from "./summary.js";
import { lesson } from "./verdict.js";

useStyles(import.meta.resolve("./review.css"));

/** @import { PracticeChoice, RaceRecord, Review, RunRecord } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @import { Child } from "../../ui/render.js" */
/** @import { Findings } from "./findings.js" */
/** @import { Visit } from "./moments.js" */
/** @import { Motion } from "./stepper.js" */

/** The game can be stepped through at once. The solver's findings join it when they come. */
class ReviewPage {
  /** @type {Findings | null} */
  #findings = null;
  /** How many reviews are before this one. */
  #ahead = 0;
  #failure = "";
  /** Whether the viewer has chosen a place, which the findings should then leave alone. */
  #steered = false;
  /** @type {Child} */
  #winnerPanel = null;
  #shownAt = 0;
  #root;
  #ctx;
  #variant;
  #game;
  #felt;
  #board;
  #stepper;
  #openPractice;
  #pausesPanel;

  /** @param {HTMLElement} root @param {PageContext} ctx @param {RaceRecord} record @param {RunRecord} run */
  constructor(root, ctx, record, run) {
    const { connection, signal } = ctx;
    const variant = connection.variant(record.variant);
    this.#root = root;
    this.#ctx = ctx;
    this.#variant = variant;
    this.#game = playedLine(variant, record, run);
    this.#felt = element("div", { class: ["review-felt", variant.piles > 10 && "review-crowded"] });
    this.#board = new BoardView(this.#felt, variant, {
      label: t("review.board"),
      longest: variant.depth + 6,
    });
    this.#stepper = new Stepper(this.#game, (motion) => this.#onMove(motion), signal);
    this.#openPractice = practiceOpener(ctx, variant.id);
    this.#pausesPanel = pausesPanel(this.#game, this.#visit);

    signal.addEventListener("abort", () => this.#board.destroy());
    connection.on(
      "review_queued",
      ({ race, player, ahead }) => {
        if (race === record.race && player === run.player) this.#ahead = ahead;
        this.#draw();
      },
      signal,
    );
  }

  async start() {
    const { query, signal } = this.#ctx;
    const asked = Math.round(Number(query.get("move")));
    this.#stepper.open(asked ? asked - 1 : (this.#game.record.practice?.moves ?? 0));
    this.#steered = Boolean(asked);
    this.#ask();
    const winner = await winnerOf(this.#variant, this.#game, signal);
    this.#winnerPanel = winner && winnerPanel(this.#variant, this.#game, winner, this.#visit);
    this.#draw();
  }

  /** @returns {Promise<void>} */
  async #ask() {
    const { connection, signal } = this.#ctx;
    const { record, run } = this.#game;
    [this.#ahead, this.#failure] = [0, ""];
    this.#draw();
    try {
      this.#take(
        await connection.request({ type: "review", race: record.race, player: run.player }, { signal }),
      );
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      // The new request waits for the next socket.
      if (error.code === "connection_lost") return this.#ask();
      this.#failure = error.message;
      announce(error.message);
      this.#draw();
    }
  }

  /** @param {Review} review */
  #take(review) {
    this.#findings = findingsOf(this.#game, review);
    announce(facts(t("review.title"), verdictOf(this.#game, this.#findings).title));
    const turningPoint = lesson(this.#findings)?.at ?? (review.line?.length ? review.winnable_until : null);
    if (this.#steered || turningPoint === null) this.#onMove("play");
    else this.#stepper.open(Math.max(turningPoint, this.#findings.start));
  }

  /** @type {Visit} */
  #visit = (at, aside) => {
    this.#stepper.open(at, aside);
    this.#felt.parentElement?.scrollIntoView({
      block: "nearest",
      behavior: prefersReducedMotion() ? "instant" : "smooth",
    });
  };

  /** @param {PracticeChoice} position */
  #practise = (position) => {
    // So that Back returns to this move.
    replaceAddress(`${currentPath()}?move=${this.#stepper.atInGame + 1}`);
    this.#openPractice(position);
  };

  /** @param {Motion} motion */
  #onMove(motion) {
    const { line, at, aside } = this.#stepper;
    const moment = aside ? null : this.#findings?.momentAt(at);
    const review = aside ? null : this.#findings?.review;
    const atFault = (moment && isMistake(moment)) || (review?.blunder && review.winnable_until === at);
    this.#board.show(line.positions[at], {
      animate: motion !== "jump" && Math.abs(at - this.#shownAt) === 1,
    });
    if (at < line.moves.length) this.#board.markMove(line.moves[at], atFault ? "fault" : "source");
    [this.#shownAt, this.#steered] = [at, true];
    if (motion === "step" || motion === "jump") announce(spokenCaption(this.#dock));
    this.#draw();
  }

  get #dock() {
    return {
      variant: this.#variant,
      stepper: this.#stepper,
      findings: this.#findings,
      visit: this.#visit,
      practise: this.#practise,
    };
  }

  #summary() {
    const [variant, game, count] = [this.#variant, this.#game, this.#ahead];
    if (this.#findings) return verdictPanel(variant, game, this.#findings, this.#visit);
    if (this.#failure) {
      const again = button(t("common.tryAgain"), () => this.#ask(), { kind: "small" });
      return summaryPanel(variant, game, t("record.failed.review"), h("p", null, this.#failure), again);
    }
    const wait = count ? t("review.queued", { count }) : t("review.waiting");
    const status = h("p", { role: "status" }, h("span", { class: "spinner" }), " ", wait);
    return summaryPanel(variant, game, t("record.loading.review"), status);
  }

  #draw() {
    if (this.#ctx.signal.aborted) return;
    const findings = this.#findings;
    const notes = h(
      "div",
      { class: "stack review-notes" },
      findings && momentsPanel(this.#game, findings, this.#stepper.atInGame, this.#visit),
      findings && hindsightPanel(this.#game, findings, this.#visit),
      this.#winnerPanel,
      this.#pausesPanel,
      h(
        "div",
        { class: "row" },
        history.length > 1 && button(t("review.back"), () => history.back(), { kind: "small" }),
        linkButton(t("results.replay"), `/replay/${this.#game.record.race}`, { kind: "small" }),
      ),
    );
    const stage = h("div", { class: "review-stage" }, this.#felt, dockView(this.#dock));
    showPage(
      this.#root,
      { title: t("review.title") },
      h("div", { class: "review" }, this.#summary(), stage, notes),
    );
  }
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const record = await openRecord(root, ctx, "review");
  if (!record) return;
  const run = record.players.find(({ player }) => player === ctx.params.player.toLowerCase());
  if (run) return new ReviewPage(root, ctx, record, run).start();
  showMessage(root, t("review.noPlayer.title"), t("review.noPlayer.text"), linkButton(t("common.home"), "/"));
}
