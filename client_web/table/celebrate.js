/** A fountain of cards for a win. It plays over the whole page, so the results can open beneath it. */

import { DECK } from "../games/cards.js";
import { h, prefersReducedMotion } from "../legacy/dom.js";
import { cardElement } from "./card.js";

const STEPS = 14;

/** @param {number} delay how long the last cards need to get home */
export function celebrate(delay) {
  if (prefersReducedMotion() || document.hidden) return;
  const stage = h("div", { class: "table-fountain", "aria-hidden": true });
  document.body.append(stage);
  const flights = DECK.map((card, index) => {
    const reach = (Math.random() - 0.5) * 170;
    const height = 55 + Math.random() * 50;
    const spin = (Math.random() - 0.5) * 720;
    const arc = Array.from({ length: STEPS + 1 }, (_, step) => {
      const time = step / STEPS;
      const rise = 4 * height * time * (1 - time);
      return { translate: `${reach * time}vw ${-rise}vh`, rotate: `${spin * time}deg` };
    });
    const timing = { duration: 900 + 8 * height, delay: delay + (index % 13) * 55 + Math.random() * 50 };
    return stage.appendChild(cardElement(card)).animate(arc, timing).finished;
  });
  Promise.allSettled(flights).then(() => stage.remove());
}
