/** The replay's dialogs: the results, with each run's ghost and review, and the keys. */

import { openDialog } from "../../legacy/dialog.js";
import { h } from "../../legacy/dom.js";
import { isolate } from "../../legacy/format.js";
import { racersOf } from "../../legacy/racers.js";
import { standings } from "../../legacy/standings.js";
import { KEYS } from "./transport.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Racer } from "../../legacy/racers.js" */
/** @import { RaceRecord } from "../../race/record.js" */

/** @param {string} race @param {Racer} racer */
function runLinks(race, { player, name, mine }) {
  /** @param {string} label @param {string} page */
  const way = (label, page) =>
    h("a", { href: `/${page}/${race}/${player}`, "aria-label": `${label}: ${isolate(name)}` }, label);
  return h(
    "span",
    { class: "run-links" },
    way(mine ? "Beat my time" : "Beat this time", "ghost"),
    way("Review", "review"),
  );
}

/** @param {PageContext} ctx @param {RaceRecord} record */
export function openResults({ connection, signal }, { race, players }) {
  const table = standings(racersOf(players, connection.player), { more: (racer) => runLinks(race, racer) });
  openDialog("Results", [table], { kind: "replay-results", signal });
}

/** @param {AbortSignal} signal */
export function openKeys(signal) {
  const cap = (/** @type {string} */ key) => h("kbd", null, key);
  const rows = KEYS.map(([keys, meaning]) =>
    h("div", null, h("dt", null, keys.map(cap)), h("dd", null, meaning)),
  );
  openDialog("Keyboard shortcuts", [h("dl", { class: "table-keys" }, rows)], { signal });
}
