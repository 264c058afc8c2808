/** /replay/<race>: a finished race, played again on its own clock. `?t=` opens it at that second. */

import { packSize } from "../../games/cards.js";
import { facts, formatClock, formatDate, gameName, rich, t } from "../../i18n/index.js";
import { Arena } from "../../race/arena/arena.js";
import { pausedLabel } from "../../race/labels.js";
import { openLink } from "../../race/links.js";
import { racersOf } from "../../race/racers.js";
import { openRecord, showUnavailable } from "../../race/record.js";
import { verdict, verdictNotice } from "../../race/results.js";
import { aloud } from "../../table/describe.js";
import { openShortcuts } from "../../table/dialogs.js";
import { announce } from "../../ui/announce.js";
import { button, iconButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { setTitle } from "../../ui/page.js";
import { openPreferences } from "../../ui/preferences.js";
import { prefersReducedMotion } from "../../ui/prefs.js";
import { element, h, render } from "../../ui/render.js";
import { audit } from "./audit.js";
import { describeAction, takebackName } from "./captions.js";
import { Field } from "./field.js";
import { playFromHere } from "./play-from-here.js";
import { Playhead } from "./playhead.js";
import { auditAlarm, recordPane } from "./record-pane.js";
import { shortcuts, Transport } from "./transport.js";

useStyles(import.meta.resolve("./replay.css"));

/** @import { RaceRecord } from "../../net/protocol.js" */
/** @import { RacerBoard } from "../../race/arena/tile.js" */
/** @import { PageContext } from "../../ui/page.js" */
/** @import { Motion } from "./transport.js" */

const TAKEBACK_SHOWN_MS = 2000;
/** While nobody moves, the boards are drawn again only this often, on the race's clock. */
const IDLE_REDRAW_MS = 250;
/** With more actions than this to show, cards no longer glide. */
const MOST_GLIDES_PER_SECOND = 20;

/** @param {Field} field @param {Playhead} playhead @param {string} me */
function boardsAt(field, playhead, me) {
  const racers = racersOf(field.entrantsAt(playhead), me);
  /** @type {RacerBoard[]} */
  const boards = field.timelines.map((timeline, seat) => {
    const done = playhead.doneBy(timeline);
    const recent = !playhead.ended && playhead.ms - timeline.times[done - 1] < TAKEBACK_SHOWN_MS;
    const short = recent && takebackName(timeline.actions[done - 1]);
    return { racer: racers[seat], position: timeline.positions[done], note: short ? { short } : undefined };
  });
  return { boards, boardless: racers.slice(boards.length) };
}

/** A daily has a date of its own, whatever the viewer's zone. @param {RaceRecord} record */
const dateOf = ({ daily, started_at }) =>
  formatDate(daily ?? started_at, { dateStyle: "medium", timeZone: daily ? "UTC" : undefined });

/** @param {Playhead} playhead */
const clockReading = ({ ms, duration }) =>
  rich("clock.ofLimit", {
    time: h("b", null, formatClock(ms)),
    limit: formatClock(duration),
    small: (words) => h("span", { class: "muted" }, words),
  });

/** @param {PageContext} ctx @param {RaceRecord} record @param {number} ms where the link opens it, or 0 for the start */
function openReplayLink(ctx, { race }, ms) {
  openLink(ctx, {
    path: `/replay/${race}${ms ? `?t=${Math.round(ms) / 1000}` : ""}`,
    title: t("replay.link"),
    text: ms ? t("replay.link.textAt", { time: formatClock(ms) }) : t("replay.link.text"),
  });
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const record = await openRecord(root, ctx, "replay");
  if (!record) return;
  await Field.of(ctx, record).then(
    (field) => ctx.signal.aborted || showReplay(root, ctx, record, field),
    (refusal) => ctx.signal.aborted || showUnavailable(root, ctx, "replay", refusal),
  );
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {RaceRecord} record @param {Field} field */
function showReplay(root, ctx, record, field) {
  const { connection, query, signal } = ctx;
  const variant = connection.variant(record.variant);
  const game = gameName(variant);
  const findings = audit(variant, record, field.players);
  const result = verdict(racersOf(field.finishers), packSize(variant));
  const playhead = new Playhead(field.timelines, field.duration);
  const arena = new Arena(root, variant, { onSeek: (ms) => transport.seek(ms), rushes: true, signal });
  const clock = element("p", { class: "clock", role: "timer", "aria-label": t("clock.label") });
  const followed = () => field.timelines.find((timeline) => field.idOf(timeline) === arena.featured);
  const transport = new Transport(playhead, { onMove, followed, caption, signal });
  const practise = playFromHere(ctx, { record, field, playhead, transport, followed });
  const ending = element("div");
  const trusted = findings.every(({ passed }) => passed);
  let drawnMoment = "";
  let stepping = false;

  /** The latest action. Someone who steps onto the last one wants to read that, and not that the race is over. */
  function caption() {
    if (playhead.ended && !stepping) return t("replay.over");
    const made = playhead.latest(followed());
    if (!made) return t("replay.deal");
    return rich("replay.caption", {
      name: playerName(made.timeline.run.name, made.timeline.run.program),
      action: describeAction(variant, made),
    });
  }

  function announceStep() {
    const made = playhead.latest(followed());
    announce(
      made
        ? t("replay.caption", { name: made.timeline.run.name, action: aloud(describeAction(variant, made)) })
        : t("replay.deal"),
    );
  }

  /** @param {Motion} motion */
  function paceOf(motion) {
    const hurried = motion === "play" && transport.speed * playhead.actionsPerSecond > MOST_GLIDES_PER_SECOND;
    return hurried || motion === "jump" ? "rush" : "glide";
  }

  /** @param {Motion} motion */
  function onMove(motion) {
    stepping = motion === "step";
    render(clock, clockReading(playhead));
    arena.chart.setCursor(playhead.ms);
    const moment = `${playhead.done} ${Math.floor(playhead.ms / IDLE_REDRAW_MS)} ${playhead.ended}`;
    if (motion === "play" && moment === drawnMoment) return;
    drawnMoment = moment;
    const { boards, boardless } = boardsAt(field, playhead, connection.player);
    arena.showBoards(boards, { pace: paceOf(motion), boardless });
    // The notice takes room from the boards, which should not shift under a drag.
    render(ending, playhead.ended && !transport.held && trusted && verdictNotice(result));
    if (stepping) announceStep();
  }

  const share = () => openReplayLink(ctx, record, transport.playing || playhead.ended ? 0 : playhead.ms);
  arena.showContent({
    title: record.daily ? t("race.daily", { game }) : game,
    detail: facts(
      t("results.replay"),
      record.practice && t("position.title"),
      dateOf(record),
      pausedLabel(record),
    ),
    clock,
    tools: [
      button(t("position.open"), practise, {
        kind: "small replay-practise",
        icon: "cards",
        title: t("position.open"),
      }),
      iconButton("keyboard", t("keys.title"), () => openShortcuts(shortcuts(), signal), {
        kind: "replay-keys",
      }),
      iconButton("qr", t("replay.link"), share),
      iconButton("sliders", t("prefs.title"), openPreferences),
    ],
    notices: [auditAlarm(findings), ending],
    extra: { label: t("replay.record"), content: recordPane(ctx, record, field.finishers, findings) },
    foot: transport.element,
  });
  setTitle(t("replay.title", { game }));
  const curves = Object.fromEntries(
    field.timelines.map((timeline) => [field.idOf(timeline), timeline.curve]),
  );
  arena.chart.update(racersOf(field.finishers, connection.player), curves, playhead.duration);
  transport.seek(Math.round(Number(query.get("t")) * 1000) || 0);
  transport.setPlaying(!query.has("t") && !prefersReducedMotion());
}
