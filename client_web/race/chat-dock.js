/**
 * Keeps the chat's box on show, with the focus, when the screen changes under someone who is typing.
 * Otherwise their next letters would be the card table's shortcuts, and "d" draws a card for good.
 */

import { t } from "../i18n/index.js";
import { iconButton } from "../ui/buttons.js";
import { element } from "../ui/render.js";

/** Someone who pressed a key this recently is between two lines. */
const PAUSE_MS = 3000;

/** @param {HTMLElement} box @param {HTMLElement} parent */
function moveWithFocus(box, parent) {
  // Only this way does a half-composed character survive.
  if ("moveBefore" in parent && typeof parent.moveBefore === "function") parent.moveBefore(box, null);
  else parent.append(box);
  box.querySelector("input")?.focus({ preventScroll: true });
}

/** @param {HTMLElement} box holds the input @param {HTMLElement} place where it belongs @param {AbortSignal} signal */
export function keepTyping(box, place, signal) {
  const label = { role: "group", "aria-label": t("chat.title") };
  const dock = element(
    "div",
    { class: "chat-dock paper", ...label },
    iconButton("close", t("common.close"), close),
  );
  let lastKeyAt = -Infinity;
  let moving = false;

  /** @param {HTMLElement} parent */
  function move(parent) {
    moving = true;
    moveWithFocus(box, parent);
    moving = false;
  }

  function close() {
    if (moving || !dock.isConnected) return;
    moving = true;
    place.append(box);
    dock.remove();
    moving = false;
  }

  function onScreenChange() {
    const input = box.querySelector("input");
    if (!input || input !== document.activeElement) return;
    if (!input.value && performance.now() - lastKeyAt > PAUSE_MS) return close();
    if (!dock.isConnected) {
      document.body.append(dock);
      move(dock);
    }
    // By then the next screen is up, and may have room for the chat.
    queueMicrotask(() => {
      if (!dock.isConnected || !place.offsetParent) return;
      move(place);
      dock.remove();
    });
  }

  box.addEventListener("input", () => (lastKeyAt = performance.now()));
  dock.addEventListener("keydown", ({ key, isComposing }) => key === "Escape" && !isComposing && close());
  // Not on losing the focus, which Safari does not give to the Send button.
  for (const type of ["pointerdown", "focusin"])
    document.addEventListener(type, ({ target }) => dock.contains(/** @type {Node} */ (target)) || close(), {
      signal,
    });
  document.addEventListener("screenchange", onScreenChange, { signal });
  signal.addEventListener("abort", close);
}
