/** A room's finished races, for a page that shows them while the next is being set up. */

import { formatList, t } from "../i18n/index.js";
import { after } from "../lib/timers.js";
import { linkButton } from "../ui/buttons.js";
import { nameInText } from "../ui/names.js";
import { h } from "../ui/render.js";
import { dealLabel } from "./labels.js";
import { entrantsOf, racersOf, recordedEntrants } from "./racers.js";
import { RatingChanges } from "./ratings.js";
import { fetchRecord } from "./record.js";
import { standings } from "./standings.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { PageContext } from "../ui/page.js" */
/** @import { Entrant } from "./racers.js" */
/** @typedef {Room["results"][number]} PastRace */

const RETRY_MS = 3000;

/** The standings of a room's latest race: as the page saw it end, or else from its record. */
export class LatestResult {
  #race = "";
  /** @type {Entrant[] | null} */
  #entrants = null;
  /** What kind of deal it had, in words. */
  #deal = "";
  #rated = false;
  /** @type {RatingChanges | null} */
  #ratings = null;
  #signal;
  #redraw;

  /** @param {Pick<PageContext, "rooms" | "signal">} ctx @param {() => void} redraw is called when a record has come */
  constructor({ rooms, signal }, redraw) {
    this.#signal = signal;
    this.#redraw = redraw;
    rooms.on("change", () => rooms.current?.phase === "finished" && this.#keep(rooms.current), signal);
  }

  /** Null if no race has finished. `entrants` is null, and `deal` empty, until the record has come. @param {Room} room */
  of({ results }) {
    const latest = results.at(-1);
    if (!latest) return null;
    if (latest.race !== this.#race) {
      this.#race = latest.race;
      this.#entrants = null;
      this.#deal = "";
      this.#rated = false;
      this.#fetch(latest.race);
    }
    if (!this.#rated) this.#ratings = null;
    else if (this.#ratings?.race !== latest.race)
      this.#ratings = new RatingChanges(latest, this.#signal, this.#redraw);
    return { ...latest, entrants: this.#entrants, deal: this.#deal, ratings: this.#ratings };
  }

  /** @param {Room} room */
  #keep(room) {
    this.#race = room.race;
    this.#entrants = entrantsOf(room);
    this.#deal = dealLabel(room);
    this.#rated = room.settings.rated;
  }

  /** @param {string} race */
  async #fetch(race) {
    const record = await fetchRecord(race, this.#signal).catch(({ code }) => {
      if (code !== "not_found") after(RETRY_MS, () => race === this.#race && this.#fetch(race), this.#signal);
    });
    if (!record || race !== this.#race || this.#signal.aborted) return;
    this.#entrants = recordedEntrants(record);
    this.#deal = dealLabel({ deal: record.deal, settings: { grade: record.grade ?? "any" } });
    this.#rated = Boolean(record.rated);
    this.#redraw();
  }
}

/** "Ada won". @param {PastRace} race */
export const whoWon = ({ winners, programs = [] }) =>
  winners.length > 0
    ? t("pastRaces.won", {
        names: formatList(winners.map((name) => nameInText({ name, program: programs.includes(name) }))),
        count: winners.length,
      })
    : t("verdict.noWinner");

/** @param {PastRace} past */
const raceLink = (past) =>
  h(
    "li",
    { key: past.race },
    h("a", { href: `/replay/${past.race}` }, t("race.number", { round: past.round })),
    h("span", { class: "muted" }, whoWon(past)),
  );

/** Links to the replays of a room's races, the latest first. @param {Room} room @param {string} [shown] a race to leave out, if not the room's own */
export function pastRaces(room, shown = room.race) {
  const earlier = room.results.filter(({ race }) => race !== shown).reverse();
  if (earlier.length === 0) return null;
  return h(
    "details",
    { class: "past-races" },
    h("summary", null, t("pastRaces.title")),
    h("ul", null, earlier.map(raceLink)),
  );
}

/** For a lobby. @param {Pick<PageContext, "connection">} ctx @param {Room} room @param {LatestResult} latestResult */
export function latestResultPanel({ connection }, room, latestResult) {
  const latest = latestResult.of(room);
  if (!latest) return null;
  const { race, round, entrants, ratings } = latest;
  // A record does not hold the room's score.
  const scored = entrants?.map((entrant) => ({
    ...entrant,
    wins: room.players.find(({ player }) => player === entrant.player)?.wins ?? entrant.wins,
  }));
  const me = connection.player;
  const raced = entrants?.some(({ player }) => player === me);
  return h(
    "section",
    { class: "panel stack latest-result" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("race.number", { round })),
      h(
        "div",
        { class: "row" },
        linkButton(t("results.replay"), `/replay/${race}`, { kind: "small" }),
        raced && linkButton(t("results.review"), `/review/${race}/${me}`, { kind: "small" }),
      ),
    ),
    h("p", null, whoWon(latest)),
    scored && standings(racersOf(scored, me), { series: !room.solo, more: (racer) => ratings?.line(racer) }),
    pastRaces(room, race),
  );
}
