/** A race as spectators see it, from the first card to the result. */

import { raceClock } from "../../legacy/clock.js";
import { h } from "../../legacy/dom.js";
import { dealLabel, isolate, packSize } from "../../legacy/format.js";
import { link, setTitle } from "../../legacy/frame.js";
import { icon, iconButton } from "../../legacy/icons.js";
import { openWatchLink } from "../../legacy/links.js";
import { every, setText } from "../../legacy/live.js";
import { openMenu } from "../../legacy/menu.js";
import { createNews } from "../../legacy/news.js";
import { openPreferences } from "../../legacy/preferences.js";
import { racersOf } from "../../legacy/racers.js";
import { verdict } from "../../legacy/results.js";
import { createRunOver } from "../../legacy/run-over.js";
import { Arena } from "../../race/arena/arena.js";
import { announce } from "../../ui/announce.js";
import { isSeated, seatOffer } from "./seat.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { Scene } from "../../race/arena/tile.js" */

const CHART_MS = 500;
const FAIR = "Fair view: a board is held before any card that a racer has yet to draw. The counts are live.";

/** Those who are playing and are not held themselves have drawn the least. @param {Room} room */
function whyHeld({ players, boards }) {
  const slowest = players.filter(({ player, status }) => status === "playing" && !boards?.[player]?.held);
  const who = slowest.length === 1 ? `${isolate(slowest[0].name)} draws` : "everyone draws";
  return { word: "Held", why: `until ${who} the next card` };
}

/** @param {Room} room @param {string} me @returns {Scene[]} */
function scenesOf(room, me) {
  const note = whyHeld(room);
  return racersOf(room.players, me).flatMap((racer) => {
    const position = room.boards?.[racer.player];
    return position ? [{ racer, position, note: position.held ? note : undefined }] : [];
  });
}

/** @param {Room} room @param {number} total */
function outcome({ players, race }, total) {
  const [headline, detail] = verdict(racersOf(players), total);
  const words = h("p", null, h("b", { class: "notice-headline" }, headline), " ", detail);
  announce(`${headline}. ${detail}`);
  return h("div", { class: "notice outcome" }, words, link("Replay", `/replay/${race}`, "small"));
}

/** @type {import("./page.js").Screen} */
export function showLive(root, ctx, first) {
  const { connection, rooms, signal } = ctx;
  const variant = connection.variant(first.variant);
  const runOver = createRunOver(ctx, first.race);
  const clock = raceClock(ctx);
  const result = h("div", { hidden: true });
  const crowd = h("span");
  const fair = h("p", { class: "detail arena-mode", hidden: first.settings.spectators !== "fair" }, FAIR);
  const arena = new Arena(variant, {
    title: variant.name,
    detail: [!first.solo && `Race ${first.round}`, dealLabel(first)].filter(Boolean).join(" · "),
    clock,
    tools: [
      h("span", { class: "badge" }, icon("eye"), crowd, h("span", { class: "visually-hidden" }, " watching")),
      iconButton("qr", "Watch link", () => openWatchLink(ctx)),
      isSeated(first, connection.player)
        ? iconButton("menu", "Menu", () => openMenu(ctx))
        : iconButton("sliders", "Preferences", openPreferences),
    ],
    notices: [result, runOver.element, seatOffer(ctx), fair, createNews(ctx, first)],
    extra: { label: "Chat", content: [ctx.chat] },
    choice: ctx.view.choice,
    signal,
  });

  /** The room, while it shows this race to a spectator. */
  const current = () => (rooms.current?.race === first.race && rooms.current.boards ? rooms.current : null);

  /** @param {Room} room */
  function conclude(room) {
    result.replaceChildren(outcome(room, packSize(variant)));
    result.hidden = false;
    fair.hidden = true;
    clock.replaceWith(h("span", { class: "clock badge" }, "Finished"));
    arena.chart.update(racersOf(room.players, connection.player), room.curves);
  }

  let due = false;
  function draw() {
    due = false;
    const room = current();
    if (!room || signal.aborted) return;
    arena.show(scenesOf(room, connection.player));
    setText(crowd, Math.max(1, room.watchers).toLocaleString("en"));
    if (rooms.me && isSeated(room, connection.player)) runOver.update(room, rooms.me);
    if (room.phase === "finished" && result.hidden) conclude(room);
  }

  function drawChart() {
    const room = current();
    if (room?.phase !== "running" || document.hidden) return;
    const elapsed = connection.now() - (room.starts_at ?? 0);
    arena.chart.update(racersOf(room.players, connection.player), room.curves, elapsed);
  }

  function redraw() {
    if (!due) requestAnimationFrame(draw);
    due = true;
  }

  root.replaceChildren(arena.element);
  setTitle(`Watching ${variant.name}`);
  draw();
  every(CHART_MS, drawChart, signal);
  rooms.on("change", redraw, signal);
  signal.addEventListener("abort", () => Object.assign(ctx.view, { choice: arena.choice }));
}
