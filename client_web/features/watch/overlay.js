/** /overlay/<code>: the standings alone, on a transparent page, for streaming software. */

import { facts, gameName, t } from "../../i18n/index.js";
import { after, every } from "../../lib/timers.js";
import { roomCode } from "../../net/codes.js";
import { createClock } from "../../race/clock.js";
import { LiveGhost } from "../../race/ghost.js";
import { LatestResult, whoWon } from "../../race/past-races.js";
import { entrantsOf, racersOf, ranked } from "../../race/racers.js";
import { createTrack } from "../../race/track.js";
import { useStyles } from "../../ui/loading.js";
import { setTitle } from "../../ui/page.js";
import { h, render } from "../../ui/render.js";
import { explain, watch } from "./enter.js";

useStyles(import.meta.resolve("./overlay.css"));

/** @import { Room } from "../../net/protocol.js" */
/** @import { Entrant } from "../../race/racers.js" */

const DEFAULT_ROWS = 8;
/** Nobody can click on an overlay, so it asks again by itself. */
const RETRY_MS = 5000;
const GHOST_TICK_MS = 500;

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, query, signal } = ctx;
  const code = roomCode(ctx.params.code) ?? "";
  const rows = Math.max(1, Number.parseInt(query.get("rows") ?? "", 10) || DEFAULT_ROWS);
  const clock = createClock(ctx);
  /** One for each game. @type {Map<string, ReturnType<typeof createTrack>>} */
  const tracks = new Map();
  const latestResult = new LatestResult(ctx, draw);
  /** @type {LiveGhost | null} */
  let ghost = null;

  /** @param {import("../../ui/render.js").Child} content */
  const show = (content) => render(root, h("main", { class: "overlay", tabindex: -1 }, content));

  /** @param {Pick<Room, "phase" | "round" | "variant">} race @param {Entrant[]} players */
  function standings({ phase, round, variant: id }, players) {
    const variant = connection.variant(id);
    const track = tracks.get(id) ?? createTrack({ variant });
    tracks.set(id, track);
    const dealt = phase === "running" || phase === "finished";
    const best = ranked(racersOf(players)).slice(0, rows);
    track.update(best.map((racer) => (dealt ? racer : { ...racer, stock: undefined })));
    const head = h(
      "div",
      { class: "overlay-head" },
      h(
        "h1",
        null,
        facts(gameName(variant), (round > 1 || phase === "finished") && t("race.number", { round })),
      ),
      phase === "running" ? clock : h("p", { class: "overlay-stage" }, t(`overlay.${phase}`)),
      // Stale figures must not pass for live ones.
      connection.state !== "open" && h("p", { class: "overlay-offline" }, t("overlay.offline")),
    );
    const count = players.length - best.length;
    return [
      head,
      track.element,
      count > 0 && h("p", { class: "overlay-more" }, t("overlay.more", { count })),
    ];
  }

  function draw() {
    const room = rooms.current;
    if (!room) return;
    if (room.ghost) ghost ??= new LiveGhost(ctx, room.ghost, draw);
    // A result stays up until the next race begins.
    const result = room.phase === "lobby" && latestResult.of(room);
    if (!result) return show(standings(room, entrantsOf(room, ghost?.entrant(room))));
    show([
      standings({ ...result, phase: "finished" }, result.entrants ?? []),
      !result.entrants && h("p", { class: "overlay-more" }, whoWon(result)),
    ]);
  }

  /** @param {string} reason @param {string} [message] */
  function turnAway(reason, message) {
    const { title, text, final } = explain(reason, message);
    show(h("div", { class: "overlay-problem" }, h("h1", null, title), h("p", null, text)));
    if (!final) after(RETRY_MS, () => watch(ctx, code, turnAway), signal);
  }

  show(null);
  setTitle(t("arena.standings"));
  rooms.on("change", ({ type }) => type === "board" || type === "chat" || draw(), signal);
  every(GHOST_TICK_MS, () => ghost && rooms.current?.phase === "running" && draw(), signal);
  rooms.on("gone", turnAway, signal);
  connection.on("status", draw, signal);
  signal.addEventListener("abort", () => rooms.exit());
  if (code) watch(ctx, code, turnAway);
  else turnAway("no_such_room");
}
