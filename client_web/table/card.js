/** One card as an element, `--card-w` wide. It follows the four-colour preference. */

import { BACK, UNSEEN } from "../games/cards.js";
import { useStyles } from "../ui/loading.js";
import { prefs } from "../ui/prefs.js";
import { element, h } from "../ui/render.js";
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
  return `${url}, var(--card-paper-picture)`;
}

/** @param {string | null} card null for a back @param {Look} look */
const cardProps = (card, look) =>
  card
    ? {
        class: "playing-card",
        "data-face": card,
        "data-look": look,
        style: { "background-image": image(card, look) },
      }
    : { class: "playing-card card-back" };

/** A card for the renderer. @param {string | null} card null for a back @param {Look} [look] */
export const playingCard = (card, look = "roomy") => h("div", cardProps(card, look));

/** A card as an element, to move by hand. @param {string | null} card null for a back @param {Look} [look] */
export const cardElement = (card, look = "roomy") => element("div", cardProps(card, look));

/** @param {HTMLElement} node @param {string} card @param {Look} look */
export function paintCard(node, card, look) {
  node.dataset.face = card;
  node.dataset.look = look;
  node.classList.toggle("card-back", card === BACK);
  node.style.backgroundImage = card === BACK ? "" : image(card, look);
}

prefs.subscribe((now) => {
  if (now.fourColour === fourColour) return;
  fourColour = now.fourColour;
  images.clear();
  for (const node of document.querySelectorAll(".playing-card[data-face]")) {
    if (node instanceof HTMLElement)
      paintCard(node, node.dataset.face ?? UNSEEN, /** @type {Look} */ (node.dataset.look));
  }
});
