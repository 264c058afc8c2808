/** /overlay/<code>: the standings alone, on a transparent page, for streaming software. */

import { raceClock } from "../../legacy/clock.js";
import { h } from "../../legacy/dom.js";
import { packSize, roomPath } from "../../legacy/format.js";
import { setTitle } from "../../legacy/frame.js";
import { setText } from "../../legacy/live.js";
import { racersOf, ranked } from "../../legacy/racers.js";
import { createTrack } from "../../legacy/track.js";
import { useStyles } from "../../ui/loading.js";
import { explain, watch } from "./enter.js";

useStyles(import.meta.resolve("./overlay.css"));

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Room } from "../../net/protocol.js" */

const ROWS = 8;
/** Nobody can click on an overlay, so it asks again by itself. */
const RETRY_MS = 5000;
const STAGES = { lobby: "Starting soon", countdown: "Get ready", running: "", finished: "Result" };

/** @param {PageContext} ctx @param {Room} first */
function createStandings(ctx, first) {
  const variant = ctx.connection.variant(first.variant);
  const rows = Math.max(1, Number.parseInt(ctx.query.get("rows") ?? "", 10) || ROWS);
  const track = createTrack({ total: packSize(variant) });
  const stage = h("p", { class: "overlay-stage" });
  const more = h("p", { class: "overlay-more" });
  const title = h("h1", null, first.round > 1 ? `${variant.name} · race ${first.round}` : variant.name);

  return {
    key: first.race + first.variant,
    /** @param {Element} clock */
    parts: (clock) => [h("div", { class: "overlay-head" }, title, clock, stage), track.element, more],
    /** @param {Room} room */
    update({ players, phase }) {
      const racers = ranked(racersOf(players));
      const started = phase === "running" || phase === "finished";
      track.update(racers.slice(0, rows).map((racer) => (started ? racer : { ...racer, stock: undefined })));
      setText(stage, STAGES[phase]);
      setText(more, racers.length > rows ? `and ${racers.length - rows} more` : "");
    },
  };
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const { rooms } = ctx;
  const code = roomPath(ctx.params.code)?.slice(3) ?? "";
  const main = h("main", { class: "overlay", tabindex: -1 });
  const clock = raceClock(ctx);
  /** @type {ReturnType<typeof createStandings> | null} */
  let standings = null;
  /** A result stays up until the next race begins. @type {Room | null} */
  let result = null;

  /** @param {{ type: string }} cause */
  function update({ type }) {
    if (!rooms.current || type === "board" || type === "chat") return;
    if (rooms.current.phase !== "lobby") result = rooms.current.phase === "finished" ? rooms.current : null;
    const room = result ?? rooms.current;
    if (standings?.key !== room.race + room.variant) {
      standings = createStandings(ctx, room);
      main.replaceChildren(...standings.parts(clock));
    }
    clock.hidden = room.phase !== "running";
    standings.update(room);
  }

  /** @param {string} reason @param {string} [message] */
  function turnAway(reason, message) {
    const { title, text, final } = explain(reason, message);
    standings = null;
    main.replaceChildren(h("div", { class: "overlay-problem" }, h("h1", null, title), h("p", null, text)));
    if (!final) setTimeout(() => watch(ctx, code, turnAway), RETRY_MS);
  }

  root.replaceChildren(main);
  setTitle("Standings");
  rooms.on("change", update, ctx.signal);
  rooms.on("gone", turnAway, ctx.signal);
  if (code) watch(ctx, code, turnAway);
  else turnAway("no_such_room");
  ctx.signal.addEventListener("abort", () => rooms.exit());
}
