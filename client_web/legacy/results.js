// @ts-nocheck
/** The results of a race, and the way on to the next. */

import { leave } from "./actions.js";
import { createChart } from "./chart.js";
import { h } from "./dom.js";
import { formatTime, isolate, ordinal, packSize, plural } from "./format.js";
import { link } from "./frame.js";
import { button } from "./icons.js";
import { openLink } from "./links.js";
import { setText } from "./live.js";
import { racersOf, ranked } from "./racers.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { Racer } from "./racers.js" */
/** @import { RoomContext } from "./context.js" */

/** @param {Racer} racer @param {number} total */
const score = ({ status, time_ms, home }, total) =>
  status === "won"
    ? `all ${total} cards home in ${formatTime(time_ms ?? 0)}`
    : `${home} of ${total} cards home`;

/** @param {Racer[]} racers @param {number} total @returns {[headline: string, detail: string]} */
export function verdict(racers, total) {
  const [best] = ranked(racers);
  const me = racers.find(({ mine }) => mine);
  const firsts = racers.filter(({ place }) => place === best.place);
  if (racers.length === 1 && me)
    return [me.status === "won" ? "You won!" : "Game over", `You got ${score(me, total)}.`];
  if (firsts.length > 1)
    return [
      "A dead heat",
      `${plural(firsts.length, "racer")} share first place, with ${score(best, total)}.`,
    ];
  if (best.mine) return ["You won!", `You got ${score(best, total)}.`];
  const detail = me
    ? `You came ${ordinal(me.place ?? 0)} of ${racers.length}, with ${score(me, total)}.`
    : `They got ${score(best, total)}.`;
  return [`${isolate(best.name)} wins`, detail];
}

/** The buttons that lead to the next race, which change when someone else opens it. @param {RoomContext} ctx @param {Room} room */
export function onward(ctx, room) {
  const { connection, rooms, playOn, signal } = ctx;
  const again = button("", () => playOn(), { kind: "primary large", icon: "repeat" });
  const same = button("Same deal again", () => playOn(true));
  const note = h("p", { class: "small status rematch-note", role: "status" });

  function update() {
    const now = rooms.current ?? room;
    const open = now.race !== room.race;
    const ready = now.players.filter(({ status }) => status === "ready").length;
    setText(again.lastElementChild ?? again, open ? "Join the rematch" : room.solo ? "New deal" : "Rematch");
    setText(
      note,
      open ? `A rematch is open${ready ? `: ${ready} of ${now.players.length} ready` : ""}.` : "",
    );
    same.hidden = open || now.host !== connection.player;
  }
  rooms.on("change", update, signal);
  update();
  return [
    h(
      "div",
      { class: "row" },
      again,
      same,
      button("Leave", () => leave(ctx), { kind: "quiet" }),
    ),
    note,
  ];
}

/** Where to go once the seed is public. @param {RoomContext} ctx @param {Room} room */
export function afterwards(ctx, { race, seed, players }) {
  if (seed === null) return null;
  const me = ctx.connection.player;
  const raced = players.some(({ player }) => player === me);
  const dare = "Whoever opens it plays this deal against your run. You need not be online.";
  return h(
    "div",
    { class: "row" },
    link("Replay", `/replay/${race}`, "small"),
    raced && link("Review", `/review/${race}/${me}`, "small"),
    raced &&
      button("Beat my time", () => openLink(ctx, `/ghost/${race}/${me}`, "Beat my time", dare), {
        kind: "small",
      }),
  );
}

/** @param {Room} room */
export function proof({ seed, commitment }) {
  const fact = (/** @type {string} */ term, /** @type {Node | string} */ value) =>
    h("div", null, h("dt", null, term), h("dd", null, value));
  return h(
    "details",
    null,
    h("summary", null, "Seed and commitment"),
    h(
      "dl",
      { class: "summary" },
      fact(
        "Seed",
        seed === null ? "Secret until the day has closed." : h("code", null, h("bdi", null, seed)),
      ),
      fact("Commitment", h("code", null, commitment)),
    ),
    h(
      "p",
      { class: "detail" },
      "You had the commitment before the first card. It is the SHA-256 of “commit:” and the seed, so the deal cannot have been swapped.",
    ),
  );
}

/** What every results screen shows. @param {RoomContext} ctx @param {Room} room */
export function outcome({ connection }, room) {
  const variant = connection.variant(room.variant);
  const total = packSize(variant);
  const racers = racersOf(room.players, connection.player);
  const [headline, detail] = verdict(racers, total);
  const chart = createChart({ total });
  chart.update(racers, room.curves);
  return { variant, racers, headline, detail, chart };
}
