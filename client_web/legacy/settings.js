// @ts-nocheck
/** A room's settings: a form for the host, and a summary for everyone else. */

import { h } from "./dom.js";
import { choiceField, selectField, switchField } from "./fields.js";
import { dealLabel, formatSpan } from "./format.js";
import { button } from "./icons.js";
import { liveList } from "./live.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { RoomContext } from "./context.js" */

const GRADES = { easy: "Easy", medium: "Medium", hard: "Hard", any: "Any deal" };
const UNDO = { free: "Free", safe: "Safe", none: "None" };
const UNDO_MEANS = {
  free: "Undo anything, or restart the deal.",
  safe: "Undo back to the latest draw.",
  none: "Every move stands.",
};
const SPECTATORS = { live: "Live", fair: "Fair", off: "Off" };
const SPECTATORS_MEAN = {
  live: "Whoever watches sees every drawn card, and could tell a slower racer what is coming.",
  fair: "Watchers see no card until every racer has drawn it.",
  off: "Nobody can watch.",
};
const TIME_LIMITS = [...[2, 3, 5, 10, 15, 25, 40, 60, 90, 120].map((minutes) => minutes * 60), null];
const COUNTDOWNS = [0, 3, 5, 10, 30];

/** @param {number | null} seconds */
const spanOrNone = (seconds) => (seconds ? formatSpan(seconds) : "None");

/** @param {Room} room */
function dealMeans({ deal, settings }) {
  if (deal === "known") return "A typed seed sets the deal, so it may not be winnable.";
  return settings.grade === "any"
    ? "A plain shuffle, which may not be winnable."
    : "A secret deal, proved winnable.";
}

/** @param {(settings: { seed: string | null }) => void} configure */
function seedField(configure) {
  const input = h("input", {
    class: "input",
    maxlength: 200,
    "aria-label": "Seed",
    placeholder: "Any text",
    autocomplete: "off",
    autocapitalize: "off",
  });
  /** @param {string | null} seed */
  function use(seed) {
    input.value = seed ?? "";
    configure({ seed });
  }
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    use(input.value.trim() || null);
  }
  const clear = button("Go back to a secret deal", () => use(null), { kind: "small" });
  const element = h(
    "form",
    { class: "field", onsubmit },
    "Seed",
    h("div", { class: "joined" }, input, h("button", { class: "button" }, "Use")),
    h(
      "small",
      { class: "detail" },
      "The same text always gives the same cards. It makes a known deal, which is unranked.",
    ),
    clear,
  );
  return { element, clear };
}

/** @param {RoomContext} ctx @param {() => void} restore puts the controls back as the server has them */
function hostForm({ connection, command }, restore) {
  const configure = (/** @type {object} */ settings) =>
    command({ type: "configure", ...settings }) || restore();
  const ids = connection.variants.map(({ id }) => id);
  const game = selectField(
    "Game",
    ids,
    (id) => connection.variant(id).name,
    (variant) => configure({ variant }),
  );
  const limit = selectField("Time limit", TIME_LIMITS, spanOrNone, (time_limit) => configure({ time_limit }));
  const grade = choiceField("Deal", GRADES, (grade) => configure({ grade, seed: null }));
  const undo = choiceField("Undo", UNDO, (undo) => configure({ undo }));
  const spectators = choiceField("Spectators", SPECTATORS, (spectators) => configure({ spectators }));
  const countdown = selectField("Countdown", COUNTDOWNS, spanOrNone, (countdown) => configure({ countdown }));
  const listed = switchField(
    "List the room",
    (listed) => configure({ listed }),
    "Anyone can find it on the home page.",
  );
  const locked = switchField(
    "Lock the room",
    (locked) => configure({ locked }),
    "Nobody new can take a seat.",
  );
  const seed = seedField(configure);
  const more = h("div", { class: "stack" }, listed.element, locked.element, countdown.element, seed.element);
  const element = h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, game.element, limit.element),
    [grade.element, undo.element, spectators.element],
    h("details", null, h("summary", null, "More settings"), more),
  );

  /** @param {Room} room */
  function update(room) {
    const { settings } = room;
    game.set(room.variant);
    limit.set(settings.time_limit);
    grade.set(room.deal === "known" ? "" : settings.grade, dealMeans(room));
    undo.set(settings.undo, UNDO_MEANS[settings.undo]);
    spectators.set(settings.spectators, SPECTATORS_MEAN[settings.spectators]);
    countdown.set(settings.countdown);
    listed.set(settings.listed);
    locked.set(settings.locked);
    seed.clear.hidden = room.deal !== "known";
  }
  return { element, update };
}

/** @param {RoomContext} ctx */
export function settingsPanel(ctx) {
  const { connection, rooms, signal } = ctx;
  const form = hostForm(ctx, update);
  const deal = h("span", { class: "badge", "data-deal": "" });
  const summary = h("dl", { class: "summary" });
  const summarise = liveList(summary, (/** @type {string[]} */ [term, value, meaning]) =>
    h(
      "div",
      null,
      h("dt", null, term),
      h("dd", null, value, meaning && h("small", { class: "detail" }, meaning)),
    ),
  );

  function update() {
    const room = rooms.current;
    if (!room) return;
    const { settings } = room;
    summary.hidden = room.host === connection.player;
    form.element.hidden = !summary.hidden;
    form.update(room);
    deal.dataset.deal = room.deal;
    deal.classList.toggle("good", room.deal === "proved");
    deal.replaceChildren(room.deal === "finding" ? h("span", { class: "spinner" }) : "", dealLabel(room));
    summarise([
      ["Game", connection.variant(room.variant).name],
      ["Time limit", spanOrNone(settings.time_limit)],
      ["Deal", room.deal === "known" ? "Known" : GRADES[settings.grade], dealMeans(room)],
      ["Undo", UNDO[settings.undo], UNDO_MEANS[settings.undo]],
      ["Spectators", SPECTATORS[settings.spectators], SPECTATORS_MEAN[settings.spectators]],
      ["Room", `${settings.listed ? "Listed" : "Unlisted"}${settings.locked ? ", locked" : ""}`],
    ]);
  }

  let host = rooms.current?.host;
  rooms.on(
    "change",
    ({ type }) => {
      if (type === "room" || host !== rooms.current?.host) update();
      host = rooms.current?.host;
    },
    signal,
  );
  connection.on("error", ({ re }) => re === "configure" && update(), signal);
  update();
  const heading = h("div", { class: "panel-head" }, h("h2", null, "Settings"), deal);
  return h("section", { class: "panel stack settings" }, heading, form.element, summary);
}
