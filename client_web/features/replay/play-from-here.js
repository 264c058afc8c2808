/** Play from here, in a replay: the board that is enlarged, or else one that the viewer picks. */

import { cardsHome } from "../../games/game.js";
import { t } from "../../i18n/index.js";
import { currentPath, replaceAddress } from "../../lib/site.js";
import { practiceOpener } from "../../race/practice.js";
import { GHOST_ID } from "../../race/racers.js";
import { openDialog } from "../../ui/dialog.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";

/** @import { Timeline } from "../../games/timeline.js" */

/**
 * @typedef {object} Replay
 * @property {import("../../net/protocol.js").RaceRecord} record
 * @property {import("./field.js").Field} field
 * @property {import("./playhead.js").Playhead} playhead
 * @property {import("./transport.js").Transport} transport
 * @property {() => Timeline | undefined} followed
 */

/** Returns what its button does. @param {import("../../ui/page.js").PageContext} ctx @param {Replay} replay */
export function playFromHere(ctx, { record, field, playhead, transport, followed }) {
  const open = practiceOpener(ctx, record.variant);

  /** @param {Timeline} timeline */
  function practise(timeline) {
    const { race } = (field.idOf(timeline) === GHOST_ID && record.ghost) || record;
    open({ race, player: timeline.run.player, seq: playhead.doneBy(timeline) });
  }

  /** @param {Timeline} timeline */
  const choice = (timeline) =>
    h(
      "button",
      { type: "button", class: "button", onclick: () => practise(timeline) },
      playerName(timeline.run.name, timeline.run.program),
      h(
        "small",
        { class: "detail" },
        t("position.home", { count: cardsHome(timeline.positions[playhead.doneBy(timeline)]) }),
      ),
    );

  return () => {
    transport.setPlaying(false);
    // So that Back returns to this moment.
    replaceAddress(`${currentPath()}?t=${Math.round(playhead.ms) / 1000}`);
    const plain = field.timelines.length === 1 ? field.timelines[0] : followed();
    if (plain) return practise(plain);
    const choices = h("div", { class: "stack replay-whose" }, field.timelines.map(choice));
    openDialog(t("position.whose"), choices, { signal: ctx.signal });
  };
}
