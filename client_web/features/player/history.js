/** A player's best times and recent races. */

import { h } from "../../legacy/dom.js";
import { formatTime, ordinal } from "../../legacy/format.js";
import { button, icon } from "../../legacy/icons.js";
import { liveList } from "../../legacy/live.js";
import { dayAt } from "../daily/dates.js";
import { resultWords } from "../daily/result.js";

/** @import { Played, Profile } from "../daily/documents.js" */
/** @import { Connection } from "../../net/connection.js" */

const KINDS = { daily: "Daily", race: "Race", solo: "Solo", known: "Known deal" };
const RANKED = /** @type {const} */ (["daily", "race", "solo"]);
const FIRST_SHOWN = 6;

/** A daily's replay is secret for a while, and its board is not. @param {Played} played @param {Connection} connection */
function addressOf({ race, variant, daily }, connection) {
  const openDay = dayAt(connection.now() - connection.variant(variant).time_limit * 1000);
  return daily && daily >= openDay ? `/daily/${variant}/${daily}` : `/replay/${race}`;
}

/** @param {Connection} connection */
export function bestTimesPanel(connection) {
  const body = h("tbody");
  const columns = RANKED.map((kind) => h("th", { scope: "col" }, KINDS[kind]));
  const head = h("thead", null, h("tr", null, h("th", { scope: "col", class: "game" }, "Game"), columns));

  /** @param {Played | undefined} best */
  const cell = (best) =>
    h(
      "td",
      { class: !best && "muted" },
      best ? h("a", { href: addressOf(best, connection) }, formatTime(best.time_ms)) : "–",
    );

  return {
    element: h(
      "section",
      { class: "panel stack" },
      h("h2", null, "Best times"),
      h("table", { class: "data best-times", "aria-label": "Best times" }, head, body),
    ),
    /** @param {Profile} profile */
    update({ best }) {
      const rows = connection.variants
        .toSorted((a, b) => a.decks - b.decks)
        .map(({ id, name }) => {
          const cells = RANKED.map((kind) =>
            cell(best.find((each) => each.variant === id && each.kind === kind)),
          );
          return h("tr", null, h("th", { scope: "row", class: "game" }, name), cells);
        });
      body.replaceChildren(...rows);
    },
  };
}

/** @param {Connection} connection */
export function recentPanel(connection) {
  /** @param {Played} played */
  function row(played) {
    const { kind, place, racers, started_at, left_off } = played;
    const variant = connection.variant(played.variant);
    const when = new Date(started_at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
    const facts = [when, variant.name, KINDS[kind], left_off && "too fast to count"]
      .filter(Boolean)
      .join(" · ");
    return h(
      "li",
      null,
      h(
        "a",
        { href: addressOf(played, connection) },
        h(
          "span",
          { class: "race-line" },
          resultWords(played, variant),
          h("small", { class: "detail" }, facts),
        ),
        racers > 1 &&
          h(
            "span",
            { class: place === 1 && played.home ? "badge accent" : "badge" },
            `${ordinal(place)} of ${racers}`,
          ),
        icon("next"),
      ),
    );
  }

  const list = h("ul", { class: "lines" });
  const show = liveList(list, row);
  const none = h("p", { class: "small muted" }, "Your races will be listed here, each with its replay.");
  const more = button("Show all", () => draw(Infinity), { kind: "quiet small" });
  /** @type {Played[]} */
  let races = [];
  let most = FIRST_SHOWN;

  function draw(count = most) {
    most = count;
    show(races.slice(0, most));
    list.hidden = !races.length;
    none.hidden = !list.hidden;
    more.hidden = races.length <= most;
  }
  return {
    element: h("section", { class: "panel stack" }, h("h2", null, "Recent races"), none, list, more),
    /** @param {Profile} profile */
    update({ recent }) {
      races = recent;
      draw();
    },
  };
}
