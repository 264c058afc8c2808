/** What the results of every kind of race share. */

import { packSize } from "../games/cards.js";
import { formatTime, ordinal, t } from "../i18n/index.js";
import { button, linkButton } from "../ui/buttons.js";
import { nameInText } from "../ui/names.js";
import { h } from "../ui/render.js";
import { createChart } from "./chart.js";
import { openLink } from "./links.js";
import { entrantsOf, GHOST_ID, racersOf, ranked } from "./racers.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { PageContext } from "../ui/page.js" */
/** @import { Child } from "../ui/render.js" */
/** @import { Racer } from "./racers.js" */

/** @typedef {{ headline: string, detail: string }} Verdict */

/** Who won, by the server's word, and how the viewer did. @param {Racer[]} racers @param {number} total the number of cards @returns {Verdict} */
export function verdict(racers, total) {
  const [best] = ranked(racers);
  if (!best) return { headline: t("verdict.noWinner"), detail: t("verdict.nobodyRaced") };
  const me = racers.find(({ mine }) => mine);
  const count = racers.filter(({ place }) => place === best.place).length;

  /** @param {"you" | "they" | "shared" | "placed"} sentence @param {Racer} racer */
  function detail(sentence, { time_ms, home, place }) {
    const figures = {
      total,
      home,
      time: formatTime(time_ms ?? 0),
      count,
      place: ordinal(place ?? 0),
      racers: racers.length,
    };
    return t(`verdict.${sentence}.${home === total ? "all" : "some"}`, figures);
  }

  if (racers.length === 1 && !best.winner)
    return { headline: t("verdict.gameOver"), detail: detail(me ? "you" : "they", best) };
  if (count > 1 && !best.removed) {
    const own = me && me.place !== best.place;
    return { headline: t("verdict.deadHeat"), detail: own ? detail("placed", me) : detail("shared", best) };
  }
  if (!best.winner) return { headline: t("verdict.noWinner"), detail: t("verdict.unearned") };
  if (best.mine) return { headline: t("verdict.youWon"), detail: detail("you", best) };
  return {
    headline: best.player === GHOST_ID ? t("ghost.behind") : t("verdict.wins", { name: nameInText(best) }),
    detail: me ? detail("placed", me) : detail("they", best),
  };
}

/**
 * A finished room's racers and verdict, and a chart of the race.
 * @param {PageContext} ctx @param {Room} room @param {ReturnType<typeof createChart>} [shownChart] one to update
 */
export function outcome({ connection }, room, shownChart) {
  const variant = connection.variant(room.variant);
  const total = packSize(variant);
  const racers = racersOf(entrantsOf(room), connection.player);
  const chart = shownChart ?? createChart({ total });
  chart.update(racers, room.curves);
  return { variant, racers, chart, ...verdict(racers, total) };
}

/** A verdict in one line, above the boards. @param {Verdict} words @param {...Child} more */
export const verdictNotice = ({ headline, detail }, ...more) =>
  h(
    "div",
    { class: "notice outcome" },
    h("p", null, h("b", { class: "notice-headline" }, headline), " ", detail),
    more,
  );

/** The top of a results page. @param {string} about @param {Verdict} words @param {...Child} more */
export const verdictHeader = (about, { headline, detail }, ...more) =>
  h(
    "section",
    { class: "verdict stack" },
    h("p", { class: "eyebrow" }, about),
    h("h1", null, headline),
    h("p", null, detail),
    more,
  );

/** Where to go once the seed is public: the replay, the review and a ghost race. @param {PageContext} ctx @param {Room} room */
export function recordLinks(ctx, { race, seed, players }) {
  if (seed === null) return null;
  const me = ctx.connection.player;
  const raced = players.some(({ player }) => player === me);
  const ghost = {
    path: `/ghost/${race}/${me}`,
    title: t("results.beatMyTime"),
    text: t("results.beatMyTime.text"),
  };
  return h(
    "div",
    { class: "row" },
    linkButton(t("results.replay"), `/replay/${race}`, { kind: "small" }),
    raced && linkButton(t("results.review"), `/review/${race}/${me}`, { kind: "small" }),
    raced && button(ghost.title, () => openLink(ctx, ghost), { kind: "small" }),
  );
}

/** What lets a player check that the deal was not swapped. @param {Pick<Room, "seed" | "commitment">} race @param {string} [explanation] */
export function seedProof({ seed, commitment }, explanation = t("proof.text")) {
  /** @param {string} term @param {Child} value */
  const fact = (term, value) => h("div", null, h("dt", null, term), h("dd", null, value));
  return h(
    "details",
    null,
    h("summary", null, t("proof.title")),
    h(
      "dl",
      { class: "summary" },
      fact(t("settings.seed"), seed === null ? t("proof.secret") : h("code", null, h("bdi", null, seed))),
      fact(t("proof.commitment"), h("code", null, commitment)),
    ),
    h("p", { class: "detail" }, explanation),
  );
}
