/** Everyone in a recorded race, its ghost included, and how they stood at any moment. It touches no DOM. */

import { resultsOf } from "../../games/audit.js";
import { places, winners } from "../../games/results.js";
import { Timeline } from "../../games/timeline.js";
import { loadGhost, recordedGhost } from "../../race/ghost.js";
import { GHOST_ID, recordedEntrants } from "../../race/racers.js";

/** @import { RaceRecord, Variant } from "../../net/protocol.js" */
/** @import { Entrant } from "../../race/racers.js" */

export class Field {
  /** Everyone at their result. @type {Entrant[]} */
  finishers;
  #ghost;

  /** A ghost whose own record has expired is shown by its result alone. @param {import("../../ui/page.js").PageContext} ctx @param {RaceRecord} record */
  static async of(ctx, record) {
    const loading = record.ghost ? loadGhost(ctx, record.ghost) : null;
    const ghost = await loading?.catch((refusal) => {
      if (refusal.code !== "not_found") throw refusal;
    });
    return new Field(ctx.connection.variant(record.variant), record, ghost ?? null);
  }

  /** @param {Variant} variant @param {RaceRecord} record @param {Timeline | null} ghost */
  constructor(variant, record, ghost) {
    this.#ghost = ghost;
    this.players = record.players.map((run) => new Timeline(variant, record, run));
    this.timelines = ghost ? [...this.players, ghost] : this.players;
    // A ghost can win after its rival has stopped.
    this.duration = Math.max(record.duration_ms, ghost?.run.time_ms ?? 0);
    const earned = winners(resultsOf(variant, record));
    this.finishers = recordedEntrants(record).map((entrant, seat) => {
      const known = ghost && entrant.player === GHOST_ID && recordedGhost(ghost.run);
      return { ...(known || entrant), place: entrant.place, winner: earned[seat] };
    });
  }

  /** @param {Timeline} timeline */
  idOf(timeline) {
    return timeline === this.#ghost ? GHOST_ID : timeline.run.player;
  }

  /** Each with the place that they would have had, had the race ended then. @param {import("./playhead.js").Playhead} playhead @returns {Entrant[]} */
  entrantsAt(playhead) {
    if (playhead.ended) return this.finishers;
    const entrants = this.finishers.map((finisher, seat) => {
      const timeline = this.timelines[seat];
      if (!timeline) return { ...finisher, best: finisher.home, time_ms: finisher.time_ms ?? 0 };
      const progress = timeline.progressAt(playhead.ms, playhead.doneBy(timeline));
      return timeline === this.#ghost
        ? { ...progress, player: GHOST_ID, tag: finisher.tag, removed: false }
        : progress;
    });
    const ranks = places(entrants.map(({ best, time_ms, removed }) => ({ home: best, time_ms, removed })));
    return entrants.map((entrant, seat) => ({ ...entrant, place: ranks[seat] }));
  }
}
