/** The illustrated rules of a game, written from its variant data. */

import { h } from "../legacy/dom.js";
import { useStyles } from "../ui/loading.js";
import { cardElement } from "./card.js";

useStyles(import.meta.resolve("./rules-page.css"));

/** @import { Child } from "../legacy/dom.js" */
/** @import { Variant } from "../games/game.js" */

/** @param {string} cards bottom first, parted by spaces; none for an empty pile */
const pile = (cards = "") =>
  h(
    "div",
    { class: cards ? "rules-pile" : "rules-pile rules-empty" },
    cards.match(/\S+/g)?.map((card) => cardElement(card === "back" ? null : card, "compact")),
  );

const arrow = () => h("span", { class: "rules-arrow" }, "→");

/** @param {string} title @param {string} text @param {string} shows @param {...Child} picture */
const rule = (title, text, shows, ...picture) =>
  h(
    "section",
    { class: "rules-rule" },
    h("div", { class: "rules-picture", role: "img", "aria-label": shows }, picture),
    h("div", null, h("h3", null, title), h("p", null, text)),
  );

/** @param {Variant} variant */
export function rulesContent({ decks, piles, depth, moves_runs }) {
  const cards = 52 * decks;
  const pack = decks === 1 ? "one deck" : `${decks} decks`;
  const foundations = decks === 1 ? "Each suit has one foundation" : `Each suit has ${decks} foundations`;
  const runs = moves_runs
    ? rule(
        "Move runs together",
        "Cards at the top of a pile that run down in one suit move as one: all of the run, or part of it.",
        "The 8 and 7 of clubs move together onto the 9 of clubs",
        pile("8C 7C"),
        arrow(),
        pile("KD 9C"),
      )
    : rule(
        "One card at a time",
        "A run moves only by way of empty piles. Drag it and the table makes the steps for you: one spare pile " +
          "moves 2 cards, two move 4, and three move 8.",
        "The 8 and 7 of clubs reach the 9 of clubs by way of an empty pile",
        pile("8C 7C"),
        pile(),
        pile("KD 9C"),
      );

  return h(
    "div",
    { class: "rules" },
    h(
      "p",
      { class: "rules-lead" },
      `Played with ${pack}: ${piles} piles of ${depth} cards, all face up, and a stock of ` +
        `${cards - piles * depth}. Bring all ${cards} cards home to win.`,
    ),
    rule(
      "Go home in suit",
      `${foundations}, built up from ace to king. A card that is home never comes back.`,
      "The 3 of hearts goes home on the 2 of hearts",
      pile("3H"),
      arrow(),
      pile("2H"),
    ),
    rule(
      "Build down in suit",
      "On the piles, a card goes on the next higher card of its own suit. A king never goes on an ace.",
      "The 5 of spades goes on the 6 of spades",
      pile("5S"),
      arrow(),
      pile("JD 6S"),
    ),
    runs,
    rule(
      "Empty piles are precious",
      `Any card that you can play${moves_runs ? ", or any run," : ""} may go into an empty pile.`,
      "The queen of diamonds goes into an empty pile",
      pile("QD"),
      arrow(),
      pile(),
    ),
    rule(
      "One pass through the stock",
      "Draw a card to the waste whenever you like. Only the waste's top card can be played. There is no " +
        "redeal here, though some programs allow one, so look for other moves first.",
      "A card is turned from the stock onto the waste",
      pile("back"),
      arrow(),
      pile("TC"),
    ),
    h(
      "section",
      { class: "rules-more" },
      h("h3", null, "Losing"),
      h(
        "p",
        null,
        "The game is lost when the stock is empty and no card can move. It is at a dead end when cards can " +
          "still move, but none can ever reach home or leave the waste. The table tells you of either.",
      ),
      h("h3", null, "Racing"),
      h(
        "p",
        null,
        "Everyone gets the same deal at the same moment. Winners are placed by time. The rest are placed by " +
          "the most cards that they had home, then by who got there first.",
      ),
      h("h3", null, "Playing"),
      h(
        "p",
        null,
        "Tap a card to send it home, or else to the next pile that it builds on, or else into an empty pile. " +
          "Drag it to choose for yourself. Auto-play sends home only the cards that you cannot need again.",
      ),
    ),
  );
}
