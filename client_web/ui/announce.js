/** Speaking to screen readers. */

import { element } from "./render.js";

const KEPT_LINES = 8;

const HIDDEN = {
  position: "fixed",
  top: 0,
  width: "1px",
  height: "1px",
  overflow: "hidden",
  "clip-path": "inset(50%)",
};

// Readers ignore a live region that arrives together with its first words, so both exist from the start.
const polite = element("div", { id: "announcements", "aria-live": "polite", style: HIDDEN });
const assertive = element("div", { id: "alerts", "aria-live": "assertive", style: HIDDEN });
document.body.append(polite, assertive);

/** Lines that have been spoken can still be browsed, until this is called. */
export function clearAnnouncements() {
  polite.replaceChildren();
  assertive.replaceChildren();
}

/**
 * Each call adds a line, so the same words twice are read twice.
 * @param {string} text
 * @param {{urgent?: boolean}} [options] Urgent words interrupt.
 */
export function announce(text, { urgent = false } = {}) {
  const region = urgent ? assertive : polite;
  region.append(element("p", null, text));
  if (region.childElementCount > KEPT_LINES) region.firstElementChild?.remove();
}
