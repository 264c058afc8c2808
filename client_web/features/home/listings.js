/** The home page's listed rooms: seats to take, and races to watch. */

import { h } from "../../legacy/dom.js";
import { isolate, plural } from "../../legacy/format.js";
import { link } from "../../legacy/frame.js";
import { every, liveList } from "../../legacy/live.js";
import { nameOf } from "../../legacy/racers.js";
import { useStyles } from "../../ui/loading.js";

useStyles(import.meta.resolve("./listings.css"));

/** @typedef {{ code: string | null, watch_code: string | null, variant: string, phase: string, host: string,
 *   players: number, watchers: number }} Listing
 */

const REFRESH_MS = 5000;

/** @param {HTMLElement} parent @param {import("../../ui/page.js").PageContext} ctx */
export function showListings(parent, { connection, signal }) {
  if (signal.aborted) return;

  /** @param {Listing} listing */
  function row({ code, watch_code, variant, host, players, watchers }) {
    /** @param {string} verb @param {string} href @param {string} kind */
    const way = (verb, href, kind) =>
      Object.assign(link(verb, href, kind), { ariaLabel: `${verb} the room of ${isolate(host)}` });
    const facts = [connection.variant(variant).name, plural(players, "player")];
    if (watchers) facts.push(`${watchers.toLocaleString("en")} watching`);
    return h(
      "li",
      null,
      h("div", null, nameOf(host), h("small", { class: "detail" }, facts.join(" · "))),
      watch_code && way("Watch", `/w/${watch_code}`, code ? "small quiet" : "small"),
      code && way("Join", `/r/${code}`, "small"),
    );
  }

  /** @param {string} title @param {(listing: Listing) => unknown} belongs */
  function section(title, belongs) {
    const list = h("ul");
    const show = liveList(list, row);
    const panel = h("section", { class: "panel listings", hidden: true }, h("h2", null, title), list);
    parent.append(panel);
    return (/** @type {Listing[]} */ rooms) => {
      show(rooms.filter(belongs));
      panel.hidden = !list.childElementCount;
    };
  }

  const sections = [
    section("Rooms to join", ({ code }) => code),
    section("Races to watch", ({ code }) => !code),
  ];

  async function refresh() {
    if (document.hidden || connection.state !== "open" || !connection.available) return;
    try {
      const { rooms } = await (await fetch("/api/rooms", { signal })).json();
      for (const show of sections) show(rooms);
    } catch {
      // The list stays as it was until the next try. The link banner tells of the trouble.
    }
  }

  every(REFRESH_MS, refresh, signal);
  connection.on("link", refresh, signal);
  document.addEventListener("visibilitychange", refresh, { signal });
}
