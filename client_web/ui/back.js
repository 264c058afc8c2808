/**
 * Makes Back close a dialog, and not leave the page under it.
 *
 * A dialog adds an entry to the history. Closing it by hand leaves that entry there, as going back takes time and
 * would race with whatever the player does next. The next dialog or page takes the entry over, and Back skips it.
 */

let onDialogEntry = history.state?.dialog === "open";
/** Set while `setAddress` steps down from the entry. @type {(() => void) | null} */
let afterStep = null;
let step = Promise.resolve(null);

/** @returns {HTMLDialogElement[]} the topmost last */
const openDialogs = () => [...document.querySelectorAll("dialog")].filter(({ open }) => open);

/** Call it as a dialog opens. */
export function catchBack() {
  if (onDialogEntry) return;
  history.replaceState({ ...history.state, dialog: "above" }, "");
  history.pushState({ ...history.state, dialog: "open" }, "");
  onDialogEntry = true;
}

/**
 * Moves the history on to another page, and leaves no dialog's entry behind.
 * @param {string} address @param {boolean} replace whether it takes the place of the page that is showing
 */
export async function setAddress(address, replace) {
  if (replace && onDialogEntry && !afterStep) {
    step = new Promise((resolve) => {
      afterStep = () => resolve(null);
      history.back();
    });
  }
  // A move that is asked for meanwhile waits too, so that the later one is where the page ends up.
  if (afterStep) await step;
  history[replace || onDialogEntry ? "replaceState" : "pushState"](
    { ...history.state, dialog: null },
    "",
    address,
  );
  onDialogEntry = false;
}

// This module loads before the router listens, so the router never hears of a step that stays on the page.
addEventListener("popstate", (event) => {
  const steppedDown = onDialogEntry && event.state?.dialog === "above";
  const waiting = afterStep;
  onDialogEntry = event.state?.dialog === "open";
  afterStep = null;
  if (waiting || steppedDown) event.stopImmediatePropagation();
  if (waiting) return waiting();
  if (!steppedDown) return;
  const dialogs = openDialogs();
  if (dialogs.length === 0) history.back();
  dialogs.pop()?.close();
  if (dialogs.length > 0) catchBack();
});
