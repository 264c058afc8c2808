// @ts-nocheck
/** Who is in the room, with the host's controls over them. */

import { promote, remove } from "./actions.js";
import { h } from "./dom.js";
import { isolate, plural } from "./format.js";
import { icon, iconButton } from "./icons.js";
import { liveList } from "./live.js";
import { nameplate, racersOf } from "./racers.js";
import { openRename } from "./rename.js";

/** @import { Racer } from "./racers.js" */

/** @param {Racer} racer */
function readiness({ connected, status, bot }) {
  if (!connected && !bot) return h("span", { class: "badge" }, "away");
  if (status === "ready") return h("span", { class: "badge good" }, icon("check"), "ready");
  return status === "waiting" && h("span", { class: "badge faint" }, "not ready");
}

/** @param {import("./context.js").RoomContext} ctx */
export function createRoster(ctx) {
  const { connection, rooms, signal } = ctx;
  const element = h("ul", { class: "roster", "aria-label": "Players" });

  const show = liveList(
    element,
    (/** @type {{ racer: Racer, hosts: boolean, managed: boolean }} */ { racer, hosts, managed }) => {
      const name = isolate(racer.name);
      const controls = [
        racer.mine && iconButton("pencil", "Change your name", () => openRename(connection)),
        managed && !racer.bot && iconButton("crown", `Make ${name} the host`, () => promote(ctx, racer)),
        managed && iconButton("close", `Remove ${name}`, () => remove(ctx, racer)),
      ];
      const facts = [hosts && "host", racer.bot, racer.wins && plural(racer.wins, "win")]
        .filter(Boolean)
        .join(" · ");
      const who = h(
        "div",
        { class: "who" },
        nameplate(racer),
        facts && h("small", { class: "detail" }, facts),
      );
      return h(
        "li",
        { "data-player": racer.player },
        who,
        readiness(racer),
        h("div", { class: "controls" }, controls),
      );
    },
  );

  function update() {
    const room = rooms.current;
    if (!room) return;
    const seated = racersOf(room.players, connection.player).filter(({ left }) => !left);
    show(
      seated.map((racer) => ({
        // Without the counts, a row is not rebuilt under the pointer at every move.
        racer: { ...racer, home: 0, stock: 0, seq: 0, moves: 0 },
        hosts: racer.player === room.host,
        managed: room.host === connection.player && !racer.mine,
      })),
    );
  }

  rooms.on("change", update, signal);
  update();
  return element;
}
