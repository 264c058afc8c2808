/** One card as an element, `--card-w` wide. It follows the four-colour preference. */

import { BACK, UNSEEN } from "../games/cards.js";
import { useStyles } from "../ui/loading.js";
import { prefs } from "../ui/prefs.js";
import { element, h } from "../ui/render.js";
import { faceSvg, inksFor } from "./art.js";

useStyles(import.meta.resolve("./cards.css"));

/** @import { Look } from "./art.js" */

/** @type {Map<string, string>} */
const images = new Map();
let fourColour = prefs.get("fourColour");

/** @param {string} card @param {Look} look @param {boolean} [alternates] */
function image(card, look, alternates) {
  if (card === UNSEEN) return "none";
  const inks = inksFor(fourColour, alternates);
  const key = card + look + inks;
  const url = images.get(key) ?? `url("data:image/svg+xml,${encodeURIComponent(faceSvg(card, look, inks))}")`;
  images.set(key, url);
  return `${url}, var(--card-paper-picture)`;
}

/** @param {string | null} card null for a back @param {Look} look @param {boolean} [alternates] */
const cardProps = (card, look, alternates) => ({
  class: ["playing-card", !card && "card-back"],
  "data-alternates": alternates,
  ...(card && {
    "data-face": card,
    "data-look": look,
    style: { "background-image": image(card, look, alternates) },
  }),
});

/** A card for the renderer.
 * @param {string | null} card null for a back @param {Look} [look] @param {boolean} [alternates] as its game's rules say
 */
export const playingCard = (card, look = "roomy", alternates = false) =>
  h("div", cardProps(card, look, alternates));

/** The same as an element, to move by hand. @param {string | null} card @param {boolean} [alternates] */
export const cardElement = (card, alternates) => element("div", cardProps(card, "roomy", alternates));

/** @param {HTMLElement} node @param {string} card @param {Look} look */
export function paintCard(node, card, look) {
  node.dataset.face = card;
  node.dataset.look = look;
  node.classList.toggle("card-back", card === BACK);
  node.style.backgroundImage = card === BACK ? "" : image(card, look, "alternates" in node.dataset);
}

prefs.subscribe((now) => {
  if (now.fourColour === fourColour) return;
  fourColour = now.fourColour;
  for (const node of document.querySelectorAll(".playing-card[data-face]")) {
    if (node instanceof HTMLElement)
      paintCard(node, node.dataset.face ?? UNSEEN, /** @type {Look} */ (node.dataset.look));
  }
});
