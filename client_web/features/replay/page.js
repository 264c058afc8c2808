/** /replay/<race>: a finished race, played again on its own clock. `?t=` opens it at that second. */

import { parseMove } from "../../games/moves.js";
import { h, prefersReducedMotion } from "../../legacy/dom.js";
import { formatClock, plural } from "../../legacy/format.js";
import { setTitle } from "../../legacy/frame.js";
import { button, icon, iconButton } from "../../legacy/icons.js";
import { openLink } from "../../legacy/links.js";
import { setText } from "../../legacy/live.js";
import { openPreferences } from "../../legacy/preferences.js";
import { nameOf, racersOf } from "../../legacy/racers.js";
import { Arena } from "../../race/arena/arena.js";
import { openRecord, recordUrl } from "../../race/record.js";
import { Timeline } from "../../race/timeline.js";
import { aloud, describeMove } from "../../table/words.js";
import { announce } from "../../ui/announce.js";
import { useStyles } from "../../ui/loading.js";
import { alarm, audit, auditReport } from "./audit.js";
import { openKeys, openResults } from "./dialogs.js";
import { Playhead } from "./playhead.js";
import { Transport } from "./transport.js";

useStyles(import.meta.resolve("./replay.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Scene } from "../../race/arena/tile.js" */
/** @import { RaceRecord } from "../../race/record.js" */
/** @import { Motion } from "./transport.js" */

/** @type {Record<string, string>} */
const TAKEBACKS = { undo: "Undo", restart: "Restart" };
const TAKEBACK_SHOWN_MS = 2000;

/** @param {{ timeline: Timeline, index: number }} action */
function describe({ timeline, index }) {
  const [, action] = timeline.run.timeline[index];
  const [first, ...rest] = action.split(" ");
  const words = TAKEBACKS[action] ?? describeMove(timeline.positions[index], parseMove(first));
  return rest.length ? `${words}, and ${plural(rest.length, "more move")}` : words;
}

/** @param {Timeline[]} timelines @param {Playhead} playhead @param {string} me @returns {Scene[]} */
function scenesAt(timelines, playhead, me) {
  const entrants = timelines.map((timeline) =>
    playhead.ended ? timeline.run : timeline.entrantAt(playhead.ms, playhead.doneBy(timeline)),
  );
  return racersOf(entrants, me).map((racer, seat) => {
    const { positions, run } = timelines[seat];
    const done = playhead.doneBy(timelines[seat]);
    const [ms, action] = run.timeline[done - 1] ?? [0, ""];
    const word = !playhead.ended && playhead.ms - ms < TAKEBACK_SHOWN_MS && TAKEBACKS[action];
    return { racer, position: positions[done], note: word ? { word } : undefined };
  });
}

/** @param {PageContext} ctx @param {RaceRecord} record */
function keepsakes(ctx, record) {
  const download = h(
    "a",
    { class: "button small", href: recordUrl(record.race), download: `impatience-${record.race}.json` },
    icon("download"),
    "Download",
  );
  const results = button("Results and ghosts", () => openResults(ctx, record), { kind: "primary small" });
  return h("div", { class: "row replay-keepsakes" }, results, download);
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {number | null} ms */
function share(ctx, { race }, ms) {
  const moment = ms ? `?t=${Math.round(ms) / 1000}` : "";
  const text = `It outlives the room${ms ? `, and opens at ${formatClock(ms)}` : ""}.`;
  openLink(ctx, `/replay/${race}${moment}`, "Replay link", text);
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const record = await openRecord(root, ctx, "replay");
  if (!record) return;
  const { connection, query, signal } = ctx;
  const variant = connection.variant(record.variant);
  const timelines = record.players.map((run) => new Timeline(variant, record, run));
  const findings = audit(variant, record, timelines);
  const playhead = new Playhead(timelines, record.duration_ms);
  const followed = () => timelines.find(({ run }) => run.player === arena.featured);

  const now = h("b");
  const length = h("span", { class: "muted" }, `/ ${formatClock(playhead.duration)}`);
  const caption = h("p", { class: "transport-caption" });
  const transport = new Transport(playhead, { onMove, followed, caption, signal });
  const keys = iconButton("keyboard", "Keyboard shortcuts", () => openKeys(signal));
  keys.classList.add("replay-keys");
  const day = new Date(record.started_at).toLocaleDateString("en-GB", { dateStyle: "medium" });
  const arena = new Arena(variant, {
    title: record.daily ? `Daily ${variant.name}` : variant.name,
    detail: `Replay · ${day}`,
    clock: h("p", { class: "clock", role: "timer", "aria-label": "Race clock" }, now, length),
    tools: [
      keys,
      iconButton("qr", "Replay link", () =>
        share(ctx, record, transport.playing || playhead.ended ? null : playhead.ms),
      ),
      iconButton("sliders", "Preferences", openPreferences),
    ],
    notices: [alarm(findings)],
    extra: { label: "Record", content: [keepsakes(ctx, record), auditReport(record, findings)] },
    foot: transport.element,
    onSeek: (ms) => transport.seek(ms),
    signal,
  });

  /** What was last drawn, to skip the frames in which nothing happens. */
  let drawn = "";

  /** @param {Motion} motion */
  function onMove(motion) {
    setText(now, formatClock(playhead.ms));
    arena.chart.setCursor(playhead.ms);
    const moment = `${playhead.done} ${Math.floor(playhead.ms / 250)} ${playhead.ended}`;
    if (motion === "play" && moment === drawn) return;
    drawn = moment;
    arena.show(scenesAt(timelines, playhead, connection.player), { animate: motion !== "jump" });
    const action = playhead.latest(followed());
    if (playhead.ended && motion !== "step") caption.replaceChildren("The race is over.");
    else if (action)
      caption.replaceChildren(
        nameOf(action.timeline.run.name),
        h("span", null, `\u200e: ${describe(action)}`),
      );
    else caption.replaceChildren("The deal");
    if (motion === "step") announce(aloud(caption.textContent));
  }

  const curves = Object.fromEntries(timelines.map(({ run, curve }) => [run.player, curve]));
  root.replaceChildren(arena.element);
  setTitle(`Replay of ${variant.name}`);
  arena.chart.update(racersOf(record.players, connection.player), curves, playhead.duration);
  transport.seek(Math.round(Number(query.get("t")) * 1000) || 0);
  transport.setPlaying(!query.has("t") && !prefersReducedMotion());
}
