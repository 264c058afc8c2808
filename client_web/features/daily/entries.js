/** A table of leaderboard entries, and the tags that tell players of the same name apart. */

import { formatClock, formatNumber, formatTime, isolate, t } from "../../i18n/index.js";
import { icon } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";

// Places and names look as they do in a race's results.
useStyles(import.meta.resolve("../../race/race.css"));

/** @import { LeaderboardEntry } from "../../net/protocol.js" */
/** @typedef {{ player: string, name: string }} Named */
/** @typedef {{ me: string, monthly: boolean, cards: number, tagOf: (one: Named) => string }} TableOptions */

/** A name without what a reader would overlook: case, spaces, accents and invisible characters. @param {string} name */
const lookalikeKey = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Cf}\p{Mn}\p{Zs}]/gu, "");

/**
 * Tags the viewer as "you", and each player whose name reads like another's with the start of their id.
 * @param {Named[]} everyone @param {string} me
 * @returns {(one: Named) => string}
 */
export function nameTags(everyone, me) {
  /** @type {Map<string, Set<string>>} */
  const playersByName = new Map();
  for (const { player, name } of everyone) {
    const key = lookalikeKey(name);
    playersByName.set(key, (playersByName.get(key) ?? new Set()).add(player));
  }
  return ({ player, name }) => {
    if (player === me) return t("racer.you");
    return (playersByName.get(lookalikeKey(name))?.size ?? 0) > 1 ? `#${player.slice(0, 4)}` : "";
  };
}

/** @param {string} name @param {...(string | false | undefined)} badges */
export const taggedName = (name, ...badges) =>
  h(
    "span",
    { class: "nameplate" },
    playerName(name),
    badges.map((badge) => badge && h("span", { class: "badge" }, badge)),
  );

/** @param {string} race @param {string} name */
const replayLink = (race, name) =>
  h(
    "a",
    {
      class: "replay-link",
      href: `/replay/${race}`,
      title: t("results.replay"),
      "aria-label": t("leaderboard.replayOf", { name: isolate(name) }),
    },
    icon("play"),
  );

/** @param {LeaderboardEntry} entry @param {TableOptions} options */
function row(entry, { me, monthly, cards, tagOf }) {
  const { place, player, name, home, time_ms, days, race } = entry;
  const won = !monthly && home === cards;
  return h(
    "tr",
    { key: player, class: player === me && "mine", "data-player": player },
    h("td", null, h("span", { class: "place", "data-place": place }, formatNumber(place))),
    h("th", { scope: "row", class: "wide" }, taggedName(name, tagOf(entry))),
    monthly && h("td", { class: "muted" }, formatNumber(days)),
    h("td", { class: won && "won" }, formatNumber(home)),
    h("td", { class: won ? "won" : "muted" }, home ? (monthly ? formatClock : formatTime)(time_ms) : "–"),
    h("td", { class: "replay" }, race && replayLink(race, name)),
  );
}

/** @param {string} label @param {LeaderboardEntry[]} entries @param {TableOptions} options */
export function entryTable(label, entries, options) {
  /** @param {string} text @param {string} [kind] */
  const column = (text, kind) => h("th", { scope: "col", class: kind }, text);
  const head = h(
    "tr",
    null,
    column(t("standings.place")),
    column(t("leaderboard.player"), "wide"),
    options.monthly && column(t("leaderboard.days")),
    column(t("standings.home")),
    column(t("standings.time")),
    h("td", { class: "replay" }),
  );
  const rows = entries.map((entry) => row(entry, options));
  return h(
    "table",
    { class: "data entries", "aria-label": label },
    h("thead", null, head),
    h("tbody", null, rows),
  );
}
