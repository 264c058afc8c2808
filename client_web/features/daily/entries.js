/** A table of leaderboard entries. */

import { h } from "../../legacy/dom.js";
import { formatClock, formatTime, isolate } from "../../legacy/format.js";
import { icon } from "../../legacy/icons.js";
import { liveList } from "../../legacy/live.js";
import { nameOf } from "../../legacy/racers.js";

/** @import { Entry } from "./documents.js" */
/** @typedef {{ player: string, name: string }} Named */

/** @param {string} name */
const skeleton = (name) =>
  name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\p{Cf}\p{Mn}\p{Zs}]/gu, "");

/**
 * Gives a short tag, from their id, to each player whose name reads like another's.
 * @param {Named[]} everyone
 * @returns {(one: Named) => string}
 */
export function tagger(everyone) {
  /** @type {Map<string, Set<string>>} */
  const bearers = new Map();
  for (const { player, name } of everyone)
    bearers.set(skeleton(name), (bearers.get(skeleton(name)) ?? new Set()).add(player));
  return ({ player, name }) => ((bearers.get(skeleton(name))?.size ?? 0) > 1 ? `#${player.slice(0, 4)}` : "");
}

/** @param {string} name @param {...(string | false)} badges */
export const taggedName = (name, ...badges) =>
  h(
    "span",
    { class: "nameplate" },
    nameOf(name),
    badges.map((badge) => badge && h("span", { class: "badge" }, badge)),
  );

/** @param {string} label @param {{ me: string, monthly: boolean, cards: number }} options */
export function entryTable(label, { me, monthly, cards }) {
  /** @param {Entry & { tag: string }} entry */
  function row({ place, player, name, home, time_ms, days, race, tag }) {
    const won = !monthly && home === cards;
    const time = home ? (monthly ? formatClock : formatTime)(time_ms) : "–";
    const replay = {
      class: "replay-link",
      href: `/replay/${race}`,
      title: "Replay",
      "aria-label": `Replay of ${isolate(name)}`,
    };
    return h(
      "tr",
      { class: player === me && "mine", "data-player": player },
      h("td", null, h("span", { class: "place", "data-place": place }, place.toLocaleString("en"))),
      h("th", { scope: "row", class: "wide" }, taggedName(name, player === me ? "you" : tag)),
      monthly && h("td", { class: "muted" }, days),
      h("td", { class: won && "won" }, home),
      h("td", { class: won ? "won" : "muted" }, time),
      h("td", { class: "replay" }, race && h("a", replay, icon("play"))),
    );
  }

  const column = (/** @type {string} */ text, kind = "") => h("th", { scope: "col", class: kind }, text);
  const columns = [
    column("#"),
    column("Player", "wide"),
    monthly && column("Days"),
    column("Home"),
    column("Time"),
  ];
  const head = h("thead", null, h("tr", null, columns, h("td", { class: "replay" })));
  const body = h("tbody");
  const show = liveList(body, row);
  return {
    element: h("table", { class: "data entries", "aria-label": label }, head, body),
    /** @param {Entry[]} entries @param {(one: Named) => string} tagOf */
    update: (entries, tagOf) => show(entries.map((entry) => ({ ...entry, tag: tagOf(entry) }))),
  };
}
