/** A win: its sound, its announcement and a fountain of cards. That plays over the whole page, so the results can open beneath it. */

import { DECK } from "../games/cards.js";
import { t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { prefersReducedMotion } from "../ui/prefs.js";
import { element } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { cardElement } from "./card.js";

const STEPS = 14;

/** @param {number} flying how many cards are still on their way home @param {boolean} [alternates] */
export function celebrate(flying, alternates) {
  sound("win");
  announce(t("table.won"));
  if (prefersReducedMotion() || document.hidden) return;
  const delay = Math.min(600, 40 * flying);
  const stage = element("div", { class: "table-fountain", "aria-hidden": true });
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
    return stage.appendChild(cardElement(card, alternates)).animate(arc, timing).finished;
  });
  Promise.allSettled(flights).then(() => stage.remove());
}
