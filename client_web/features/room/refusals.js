/** The page for someone who cannot have a seat, or has lost theirs. */

import { t } from "../../i18n/index.js";
import { button, linkButton } from "../../ui/buttons.js";
import { showMessage } from "../../ui/page.js";

/** @import { RoomAccess } from "../../net/protocol.js" */

/** Nothing can be done about these. */
const FINAL = /** @type {const} */ ([
  "no_such_room",
  "expired",
  "removed",
  "solo",
  "reserved",
  "members",
  "called_off",
]);
/** A seat may come free, and the room may allow something else meanwhile. */
const PASSING = /** @type {const} */ (["room_full", "locked", "started"]);

/**
 * @typedef {object} Door
 * @property {string} code
 * @property {string} [message] for a reason that has no words of its own here
 * @property {(next: boolean) => void} join
 * @property {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx
 */

/**
 * Offers only what the server says would work.
 * @param {HTMLElement} root
 * @param {string} reason an error's `reason` or `code`, or the `reason` of a `left`
 * @param {Door} [door]
 */
export function showRefusal(root, reason, door) {
  const final = FINAL.find((each) => each === reason);
  const passing = PASSING.find((each) => each === reason);
  const known = final ?? passing;

  /** @param {RoomAccess} [access] */
  function draw(access) {
    const next = reason === "started" && access?.may_wait !== false;
    const join = () => door?.join(next);
    showMessage(
      root,
      known ? t(`noSeat.${known}`) : t("noSeat.other"),
      known ? t(`noSeat.${known}.text`) : (door?.message ?? ""),
      !final && button(t(next ? "room.joinNext" : "common.tryAgain"), join, { kind: "primary" }),
      access?.may_watch && linkButton(t("room.watch"), `/w/${door?.code}`),
      linkButton(t("common.home"), "/", { kind: final && "primary" }),
    );
  }

  draw();
  if (!passing || !door) return;
  const { connection, signal } = door.ctx;
  // With no answer, the page stays as it is.
  connection.request({ type: "peek", code: door.code }, { signal }).then(draw, () => {});
}
