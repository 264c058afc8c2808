/** /overlay/<code>: the standings alone, on a transparent page, for streaming software. */

import { packSize } from "../../games/cards.js";
import { facts, gameName, t } from "../../i18n/index.js";
import { after } from "../../lib/timers.js";
import { roomCode } from "../../net/codes.js";
import { createClock } from "../../race/clock.js";
import { racersOf, ranked } from "../../race/racers.js";
import { createTrack } from "../../race/track.js";
import { useStyles } from "../../ui/loading.js";
import { setTitle } from "../../ui/page.js";
import { h, render } from "../../ui/render.js";
import { explain, watch } from "./enter.js";

useStyles(import.meta.resolve("./overlay.css"));

/** @import { Room } from "../../net/protocol.js" */

const DEFAULT_ROWS = 8;
/** Nobody can click on an overlay, so it asks again by itself. */
const RETRY_MS = 5000;

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, query, signal } = ctx;
  const code = roomCode(ctx.params.code) ?? "";
  const rows = Math.max(1, Number.parseInt(query.get("rows") ?? "", 10) || DEFAULT_ROWS);
  const clock = createClock(ctx);
  /** By the number of cards, which sets a track's length. @type {Map<number, ReturnType<typeof createTrack>>} */
  const tracks = new Map();
  /** A result stays up until the next race begins. @type {Room | null} */
  let result = null;

  /** @param {import("../../ui/render.js").Child} content */
  const show = (content) => render(root, h("main", { class: "overlay", tabindex: -1 }, content));

  /** @param {Room} room */
  function standings({ players, phase, round, variant: id }) {
    const variant = connection.variant(id);
    const total = packSize(variant);
    const track = tracks.get(total) ?? createTrack({ total });
    tracks.set(total, track);
    const dealt = phase === "running" || phase === "finished";
    const best = ranked(racersOf(players)).slice(0, rows);
    track.update(best.map((racer) => (dealt ? racer : { ...racer, stock: undefined })));
    const head = h(
      "div",
      { class: "overlay-head" },
      h("h1", null, facts(gameName(variant), round > 1 && t("race.number", { round }))),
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
    if (room.phase !== "lobby") result = room.phase === "finished" ? room : null;
    show(standings(result ?? room));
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
  rooms.on("gone", turnAway, signal);
  connection.on("status", draw, signal);
  signal.addEventListener("abort", () => rooms.exit());
  if (code) watch(ctx, code, turnAway);
  else turnAway("no_such_room");
}
