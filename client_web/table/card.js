/** One card as an element, `--card-w` wide. It needs css/cards.css, and follows the four-colour preference. */

import { UNSEEN } from "../games/cards.js";
import { h } from "../legacy/dom.js";
import { useStyles } from "../ui/loading.js";
import { prefs } from "../ui/prefs.js";
import { faceSvg } from "./art.js";

useStyles(import.meta.resolve("./cards.css"));

/** @import { Look } from "./art.js" */

/** @type {Map<string, string>} */
const images = new Map();
let fourColour = prefs.get("fourColour");

/** @param {string} card @param {Look} look */
function image(card, look) {
  if (card === UNSEEN) return "none";
  const key = card + look;
  const url =
    images.get(key) ?? `url("data:image/svg+xml,${encodeURIComponent(faceSvg(card, look, fourColour))}")`;
  images.set(key, url);
  return url;
}

/** @param {HTMLElement} element @param {string} card @param {Look} look */
export function paintCard(element, card, look) {
  element.dataset.face = card;
  element.dataset.look = look;
  element.style.backgroundImage = image(card, look);
}

/** @param {string | null} card null for a back @param {Look} [look] */
export function cardElement(card, look = "roomy") {
  const element = h("div", { class: card ? "playing-card" : "playing-card card-back" });
  if (card) paintCard(element, card, look);
  return element;
}

prefs.subscribe((now) => {
  if (now.fourColour === fourColour) return;
  fourColour = now.fourColour;
  images.clear();
  for (const element of document.querySelectorAll(".playing-card[data-face]")) {
    if (!(element instanceof HTMLElement)) continue;
    paintCard(element, element.dataset.face ?? UNSEEN, /** @type {Look} */ (element.dataset.look));
  }
});
