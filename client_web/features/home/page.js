/** The home page: one click to a room, a bot or a game alone. */

import { h } from "../../legacy/dom.js";
import { packSize, roomPath } from "../../legacy/format.js";
import { frame } from "../../legacy/frame.js";
import { button, icon } from "../../legacy/icons.js";
import { nameOf } from "../../legacy/racers.js";
import { openRename } from "../../legacy/rename.js";
import { storage } from "../../lib/storage.js";
import { unfinishedRoom } from "../../race/bookmark.js";
import { cardElement } from "../../table/card.js";
import { useStyles } from "../../ui/loading.js";

useStyles(import.meta.resolve("./home.css"));

/** @import { PageContext } from "../../ui/page.js" */

const VARIANT_KEY = "impatience.variant";
const FAN = ["TS", "JD", "QC", "KH", "AS"];

function hero() {
  const cards = FAN.map((card, index) => h("div", { style: { "--turn": index - 2 } }, cardElement(card)));
  return h(
    "section",
    { class: "hero" },
    h("div", { class: "fan", "aria-hidden": true }, cards),
    h("h1", null, "Solitaire, ", h("em", null, "as a race.")),
    h(
      "p",
      { class: "muted" },
      "Everyone gets the same deal, proved winnable. The first to bring every card home wins. No sign-up: just send a link.",
    ),
  );
}

/** @param {PageContext} ctx */
function gameChooser({ connection, signal }) {
  const element = h("fieldset", { class: "games", "aria-label": "Game" });
  const chosen = () => element.querySelector("input:checked")?.getAttribute("value");
  connection.welcomed.then(() => {
    if (signal.aborted) return;
    const { variants } = connection;
    const last = variants.find(({ id }) => id === storage.get(VARIANT_KEY)) ?? variants[0];
    for (const variant of variants.toSorted((a, b) => a.decks - b.decks)) {
      const { id, name, time_limit } = variant;
      const input = h("input", {
        type: "radio",
        name: "game",
        value: id,
        checked: variant === last,
        onchange: () => storage.set(VARIANT_KEY, id),
      });
      const detail = h(
        "small",
        { class: "detail" },
        `${packSize(variant)} cards · ${Math.round(time_limit / 60)} min`,
      );
      element.append(h("label", null, input, h("b", null, name), detail));
    }
  });
  return { element, chosen };
}

/** @param {PageContext} ctx */
function joinForm({ navigate }) {
  const input = h("input", {
    class: "input",
    placeholder: "Room code or link",
    "aria-label": "Room code or link",
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  const problem = h("p", { class: "problem", role: "alert" });
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const path = roomPath(input.value);
    if (path) navigate(path);
    else problem.replaceChildren("Enter the room's code, such as K7M2QX, or paste its link.");
  }
  return h(
    "form",
    { class: "join", onsubmit },
    h("div", { class: "joined" }, input, h("button", { class: "button" }, "Join")),
    problem,
  );
}

/** @param {PageContext} ctx */
function identity({ connection, signal }) {
  const element = h("button", {
    type: "button",
    class: "button quiet small identity",
    title: "Change your name",
    onclick: () => openRename(connection),
  });
  function update() {
    element.hidden = !connection.name;
    element.replaceChildren(
      h("span", { class: "visually-hidden" }, "Change your name: "),
      nameOf(connection.name),
      icon("pencil"),
    );
  }
  connection.on("welcome", update, signal);
  connection.on("renamed", update, signal);
  update();
  return element;
}

/** @param {PageContext} ctx */
function playPanel(ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  const games = gameChooser(ctx);
  const problem = h("p", { class: "problem", role: "alert" });

  /** @param {{ solo?: boolean }} settings @param {any[]} [then] */
  async function open(settings, then = []) {
    ways.disabled = true;
    try {
      await connection.welcomed;
      const room = await rooms.enter({ type: "create", variant: games.chosen(), ...settings });
      if (signal.aborted) return;
      for (const message of then) connection.send(message);
      navigate(`/r/${room.code}`);
    } catch (refusal) {
      problem.replaceChildren(/** @type {Error} */ (refusal).message);
      ways.disabled = false;
    }
  }

  const ways = h(
    "fieldset",
    { class: "ways", "aria-label": "Play" },
    button("Race your friends", () => open({}), { kind: "primary large", icon: "people" }),
    button("Race a bot", () => open({}, [{ type: "add_bot", level: "casual" }, { type: "start" }]), {
      icon: "bot",
    }),
    button("Play solo", () => open({ solo: true }), { icon: "person" }),
  );
  const heading = h("div", { class: "panel-head" }, h("h2", null, "Play"), identity(ctx));
  return h("section", { class: "panel stack" }, heading, games.element, ways, problem, joinForm(ctx));
}

function dailyTeaser() {
  const words = h(
    "span",
    null,
    "Daily challenge",
    h("small", { class: "detail" }, "One deal for all, one attempt"),
  );
  return h("a", { class: "button teaser", href: "/daily" }, icon("calendar"), words, icon("next"));
}

function resumeNote() {
  const code = unfinishedRoom();
  return (
    code &&
    h("a", { class: "button resume", href: `/r/${code}` }, icon("play"), "Back to your game in progress")
  );
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const more = h("div", { class: "home-more" });
  import("./listings.js").then(({ showListings }) => showListings(more, ctx), console.warn);
  frame(
    root,
    {},
    h(
      "div",
      { class: "home" },
      hero(),
      h("div", { class: "stack" }, resumeNote(), playPanel(ctx), dailyTeaser()),
    ),
    more,
  );
}
