/** How a racer is shown, the same on the track, the chart and the results. */

import { t } from "../i18n/index.js";
import { useStyles } from "../ui/loading.js";
import { playerName } from "../ui/names.js";
import { h } from "../ui/render.js";

useStyles(import.meta.resolve("./race.css"));

/**
 * A room's `players` and a race record's fit this, and so can a made-up lane such as a ghost's.
 * @typedef {object} Entrant
 * @property {string} player
 * @property {string} name
 * @property {string} status
 * @property {number} home
 * @property {number} [stock]
 * @property {number | null} [place]
 * @property {number | null} [time_ms]
 * @property {number | unknown[]} [moves]
 * @property {number} [wins]
 * @property {boolean} [connected]
 * @property {boolean} [left]
 * @property {"casual" | "steady" | "sharp" | null} [bot]
 * @property {string} [tag] a word to show beside the name
 */

/** @typedef {Entrant & { mine: boolean, hue: number }} Racer */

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

/** Best first: by place once there is one, else by cards home, and winners by time. @param {Racer[]} racers */
export function ranked(racers) {
  const wonAt = (/** @type {Racer} */ racer) => (racer.status === "won" && racer.time_ms) || Number.MAX_VALUE;
  return racers.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0) || b.home - a.home || wonAt(a) - wonAt(b));
}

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
    playerName(racer.name),
    tag && h("span", { class: "badge" }, tag),
    more,
  );
}
