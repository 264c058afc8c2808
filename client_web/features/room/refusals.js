/** The page for someone who cannot have a seat, or has lost theirs. */

import { t } from "../../i18n/index.js";
import { button, linkButton } from "../../ui/buttons.js";
import { showMessage } from "../../ui/page.js";

/** Nothing can be done about these. */
const FINAL = /** @type {const} */ (["no_such_room", "expired", "removed", "solo"]);
/** A seat may come free, and the room can be watched meanwhile. */
const WATCHABLE = /** @type {const} */ (["room_full", "locked", "started"]);

/**
 * @param {HTMLElement} root
 * @param {string} reason an error's `reason` or `code`, or the `reason` of a `left`
 * @param {{ code?: string, message?: string, join?: (next: boolean) => void }} [details]
 */
export function showRefusal(root, reason, { code, message = "", join } = {}) {
  const final = FINAL.find((each) => each === reason);
  const watchable = WATCHABLE.find((each) => each === reason);
  const known = final ?? watchable;
  const next = reason === "started";
  showMessage(
    root,
    known ? t(`noSeat.${known}`) : t("noSeat.other"),
    known ? t(`noSeat.${known}.text`) : message,
    !final && button(t(next ? "room.joinNext" : "common.tryAgain"), () => join?.(next), { kind: "primary" }),
    watchable && linkButton(t("room.watch"), `/w/${code}`),
    linkButton(t("common.home"), "/", { kind: final && "primary" }),
  );
}
