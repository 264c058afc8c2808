/** The best boards at the leaders' table, or the final's, while a round is being played. */

import { t } from "../../i18n/index.js";
import { oncePerFrame } from "../../lib/timers.js";
import { Wall } from "../../race/arena/wall.js";
import { createClock } from "../../race/clock.js";
import { racersOf, ranked } from "../../race/racers.js";
import { linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { element, h, render } from "../../ui/render.js";
import { watch } from "../watch/enter.js";

useStyles(import.meta.resolve("../../race/arena/wall.css"));

/** @import { RoundUpdate } from "../../net/protocol.js" */

const MOST_BOARDS = 4;

/**
 * An island, which watches the room until `ctx.signal` aborts.
 * @param {import("../../ui/page.js").PageContext} ctx @param {{ code: string, variant: string }} tournament @param {RoundUpdate} round
 */
export function createLeaders(ctx, { code, variant }, { final, watch_codes }) {
  const { connection, rooms, signal } = ctx;
  const root = element("section", { class: "stack leaders" });
  const clock = createClock(ctx);
  /** @type {string | null} */
  let featured = null;
  const wall = new Wall(connection.variant(variant), (player) => {
    featured = player;
    draw();
  });
  const tables = watch_codes.map((table, index) =>
    linkButton(
      watch_codes.length > 1 ? t("round.table", { number: index + 1 }) : t("round.allBoards"),
      `/w/${table}?t=${code}`,
      { kind: "small", icon: index ? undefined : "eye" },
    ),
  );

  function draw() {
    const room = rooms.current;
    const racers = racersOf(room?.players ?? [], connection.player);
    const best = ranked(racers).slice(0, MOST_BOARDS);
    // In seat order, so that a change of lead does not shuffle the boards.
    const boards = racers.flatMap((racer) => {
      const position = best.includes(racer) && room?.boards?.[racer.player];
      return position
        ? [{ racer, position, note: position.held ? { short: t("watch.held") } : undefined }]
        : [];
    });
    const title = h("h2", null, t(final ? "round.finalBoards" : "round.leaders"));
    render(
      root,
      boards.length > 0 && [
        h("div", { class: "row spread" }, title, clock),
        wall.element,
        h("div", { class: "row" }, tables),
      ],
    );
    wall.update(boards, boards.some(({ racer }) => racer.player === featured) ? featured : null, "glide");
  }

  rooms.on("change", oncePerFrame(draw, signal), signal);
  rooms.on("gone", draw, signal);
  signal.addEventListener("abort", () => wall.destroy());
  watch(ctx, watch_codes[0], draw);
  return root;
}
