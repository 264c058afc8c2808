/** /replay/<race>: a finished race, played again on its own clock. `?t=` opens it at that second. */

import { parseMove } from "../../games/moves.js";
import { facts, formatClock, formatDate, gameName, rich, t } from "../../i18n/index.js";
import { Arena } from "../../race/arena/arena.js";
import { openLink } from "../../race/links.js";
import { racersOf } from "../../race/racers.js";
import { openRecord } from "../../race/record.js";
import { Timeline } from "../../race/timeline.js";
import { aloud, describeMove } from "../../table/describe.js";
import { openShortcuts } from "../../table/dialogs.js";
import { announce } from "../../ui/announce.js";
import { iconButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { setTitle } from "../../ui/page.js";
import { openPreferences } from "../../ui/preferences.js";
import { prefersReducedMotion } from "../../ui/prefs.js";
import { element, h, render } from "../../ui/render.js";
import { audit } from "./audit.js";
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

/** The name of an undo or a restart. @param {string} action */
const takebackName = (action) => (action === "undo" || action === "restart") && t(`tool.${action}`);

/** @param {{ timeline: Timeline, index: number }} made */
function describeAction({ timeline, index }) {
  const [, action] = timeline.run.timeline[index];
  const [first, ...rest] = action.split(" ");
  const move = takebackName(action) || describeMove(timeline.positions[index], parseMove(first));
  return rest.length ? t("replay.severalMoves", { move, count: rest.length }) : move;
}

/** @param {Timeline[]} timelines @param {Playhead} playhead @param {string} me @returns {RacerBoard[]} */
function boardsAt(timelines, playhead, me) {
  const entrants = timelines.map((timeline) =>
    playhead.ended ? timeline.run : timeline.entrantAt(playhead.ms, playhead.doneBy(timeline)),
  );
  return racersOf(entrants, me).map((racer, seat) => {
    const { positions, run } = timelines[seat];
    const done = playhead.doneBy(timelines[seat]);
    const [ms, action] = run.timeline[done - 1] ?? [0, ""];
    const short = !playhead.ended && playhead.ms - ms < TAKEBACK_SHOWN_MS && takebackName(action);
    return { racer, position: positions[done], note: short ? { short } : undefined };
  });
}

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
  const { connection, query, signal } = ctx;
  const variant = connection.variant(record.variant);
  const game = gameName(variant);
  const timelines = record.players.map((run) => new Timeline(variant, record, run));
  const findings = audit(variant, record, timelines);
  const playhead = new Playhead(timelines, record.duration_ms);
  const arena = new Arena(root, variant, { onSeek: (ms) => transport.seek(ms), signal });
  const clock = element("p", { class: "clock", role: "timer", "aria-label": t("clock.label") });
  const followed = () => timelines.find(({ run }) => run.player === arena.featured);
  const transport = new Transport(playhead, { onMove, followed, caption, signal });
  let drawnMoment = "";
  let stepping = false;

  /** The latest action. Someone who steps onto the last one wants to read that, and not that the race is over. */
  function caption() {
    if (playhead.ended && !stepping) return t("replay.over");
    const made = playhead.latest(followed());
    if (!made) return t("replay.deal");
    return rich("replay.caption", { name: playerName(made.timeline.run.name), action: describeAction(made) });
  }

  function announceStep() {
    const made = playhead.latest(followed());
    announce(
      made
        ? t("replay.caption", { name: made.timeline.run.name, action: aloud(describeAction(made)) })
        : t("replay.deal"),
    );
  }

  /** @param {Motion} motion */
  function onMove(motion) {
    stepping = motion === "step";
    render(clock, clockReading(playhead));
    arena.chart.setCursor(playhead.ms);
    const moment = `${playhead.done} ${Math.floor(playhead.ms / IDLE_REDRAW_MS)} ${playhead.ended}`;
    if (motion === "play" && moment === drawnMoment) return;
    drawnMoment = moment;
    arena.showBoards(boardsAt(timelines, playhead, connection.player), { animate: motion !== "jump" });
    if (stepping) announceStep();
  }

  const share = () => openReplayLink(ctx, record, transport.playing || playhead.ended ? 0 : playhead.ms);
  arena.showContent({
    title: record.daily ? t("race.daily", { game }) : game,
    detail: facts(t("results.replay"), formatDate(record.started_at, { dateStyle: "medium" })),
    clock,
    tools: [
      iconButton("keyboard", t("keys.title"), () => openShortcuts(shortcuts(), signal), {
        kind: "replay-keys",
      }),
      iconButton("qr", t("replay.link"), share),
      iconButton("sliders", t("prefs.title"), openPreferences),
    ],
    notices: auditAlarm(findings),
    extra: { label: t("replay.record"), content: recordPane(ctx, record, findings) },
    foot: transport.element,
  });
  setTitle(t("replay.title", { game }));
  const curves = Object.fromEntries(timelines.map(({ run, curve }) => [run.player, curve]));
  arena.chart.update(racersOf(record.players, connection.player), curves, playhead.duration);
  transport.seek(Math.round(Number(query.get("t")) * 1000) || 0);
  transport.setPlaying(!query.has("t") && !prefersReducedMotion());
}
