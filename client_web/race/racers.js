/** How a racer is shown, the same on the track, the chart and the results. */

import { moveCount, places } from "../games/results.js";
import { t } from "../i18n/index.js";
import { useStyles } from "../ui/loading.js";
import { playerName } from "../ui/names.js";
import { h } from "../ui/render.js";

useStyles(import.meta.resolve("./race.css"));

/** @import { RaceRecord, Room } from "../net/protocol.js" */

/**
 * A room's `players` and a race record's fit this, and so can a made-up lane such as a ghost's.
 * @typedef {object} Entrant
 * @property {string} player
 * @property {string} name
 * @property {string} status
 * @property {number} home
 * @property {number} [best] the most cards ever home, which is what counts
 * @property {number} [goal] the count that a ghost will reach
 * @property {number | null} [rank] the place, if the race ended now
 * @property {boolean | null} [winner]
 * @property {boolean} [removed]
 * @property {number} [stock]
 * @property {number | null} [place]
 * @property {number | null} [time_ms]
 * @property {number} [moves]
 * @property {number} [wins]
 * @property {boolean} [connected]
 * @property {boolean} [left]
 * @property {"casual" | "steady" | "sharp" | null} [bot]
 * @property {boolean} [program]
 * @property {string} [tag] a word to show beside the name
 */

/** @typedef {Entrant & { mine: boolean, hue: number }} Racer */

/** You can race your own ghost, so it needs an id that is not its player's. */
export const GHOST_ID = "ghost";

const OWN_HUE = 82;
const graphemes = Intl.Segmenter && new Intl.Segmenter();

/**
 * Gives each seat a colour. Amber is the viewer's own.
 * @param {Entrant[]} entrants in seat order
 * @param {string} [me] the viewer's player id
 * @returns {Racer[]}
 */
export const racersOf = (entrants, me) =>
  entrants.map((entrant, seat) => {
    const mine = entrant.player === me;
    // Steps of the golden ratio keep neighbours far apart, on the part of the wheel that is not amber.
    return { ...entrant, mine, hue: mine ? OWN_HUE : Math.round(130 + ((110 + seat * 170) % 275)) };
  });

/** @param {Entrant} run @returns {Entrant} */
export const asGhost = (run) => ({ ...run, player: GHOST_ID, tag: t("ghost.tag") });

/** A ghost of which only the result is known. @param {{ home: number, time_ms: number }} result @param {number | null} place @returns {Entrant} */
const ghostWith = ({ home, time_ms }, place) => ({
  player: GHOST_ID,
  name: t("ghost.splits.ghost"),
  status: "finished",
  home,
  time_ms,
  place,
  winner: place === 1 && home > 0,
});

/** The room's ghost at its result, if it has one. @param {Room} room @returns {Entrant | null} */
export function ghostOf({ ghost_result: result, players: [racer] }) {
  if (!result) return null;
  // A ghost has one rival, whose rank leaves it the other.
  return { ...ghostWith(result, result.place ?? null), rank: racer?.rank === 1 ? 2 : 1 };
}

/** A room's players, and its ghost. @param {Room} room @param {Entrant | null} [ghost] if more is known of it @returns {Entrant[]} */
export const entrantsOf = (room, ghost = ghostOf(room)) => [...room.players, ...(ghost ? [ghost] : [])];

/** A record's players, and its ghost. @param {RaceRecord} record @returns {Entrant[]} */
export function recordedEntrants({ players, ghost }) {
  const runs = players.map((run) => ({ ...run, moves: moveCount(run) }));
  if (!ghost) return runs;
  const place = places([...players, ghost]).at(-1) ?? null;
  return [...runs, ghostWith(ghost, place)];
}

/** The count that a racer is ranked by. The viewer's own `home` runs ahead of the server. @param {Entrant} racer */
export const scoreOf = ({ home, best = 0 }) => Math.max(home, best);

/** @param {Entrant} racer */
export const placeOf = ({ place, rank }) => place ?? rank ?? null;

/** In the server's order, which no page works out for itself. Equals stay in seat order. @param {Racer[]} racers */
export const ranked = (racers) => racers.toSorted((a, b) => (placeOf(a) ?? 0) - (placeOf(b) ?? 0));

/** @param {string} name */
export const initial = (name) =>
  (graphemes?.segment(name).containing(0)?.segment ?? [...name][0] ?? "").toUpperCase();

/**
 * A disc in the racer's colour.
 * @param {Pick<Racer, "player" | "name" | "hue">} racer @param {string | false} [kind] @param {Record<string, number>} [style]
 */
export const avatar = ({ player, name, hue }, kind, style) =>
  h("span", {
    key: player,
    class: ["avatar", kind],
    "aria-hidden": true,
    "data-initial": initial(name),
    style: { "--hue": hue, ...style },
  });

/** The disc, the name, and whether it is you or a bot. @param {Racer} racer @param {...import("../ui/render.js").Child} more */
export function nameplate(racer, ...more) {
  const tag = racer.tag ?? (racer.mine ? t("racer.you") : racer.bot && t("racer.bot"));
  return h(
    "span",
    { class: "nameplate" },
    avatar(racer),
    playerName(racer.name, racer.program),
    tag && h("span", { class: "badge" }, tag),
    more,
  );
}
