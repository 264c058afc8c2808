/** Play from here: opening a position of a finished race as practice. */

import { t } from "../i18n/index.js";
import { Refusal } from "../net/refusal.js";
import { toast, toastIfSlow } from "../ui/dialog.js";

/**
 * Returns a function that opens a room on a position and goes there. A second press while it does is ignored.
 * @param {import("../ui/page.js").PageContext} ctx @param {string} variant
 */
export function practiceOpener({ rooms, navigate, signal }, variant) {
  let opening = false;
  return async (/** @type {import("../net/protocol.js").PracticeChoice} */ practice) => {
    if (opening) return;
    opening = true;
    try {
      const entering = rooms.enter({ type: "create", variant, practice }, signal);
      const { code } = await toastIfSlow(entering, t("position.slow"));
      navigate(`/r/${code}`);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      toast(error.message);
    } finally {
      opening = false;
    }
  };
}
