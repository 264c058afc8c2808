/** How many are playing, and how many wait for a match. */

import { facts, t } from "../i18n/index.js";

/** @import { CrowdUpdate } from "../net/protocol.js" */

/** @param {import("../ui/page.js").PageContext} ctx @param {(crowd: CrowdUpdate) => void} onUpdate */
export const followCrowd = ({ connection, signal }, onUpdate) =>
  connection.follow({ type: "follow_crowd" }, { signal, onUpdate });

/** "3 playing · 1 waiting". @param {CrowdUpdate} crowd @param {string} [variant] the game that they wait for, if not any */
export function crowdText({ playing, waiting }, variant) {
  const count = variant
    ? (waiting[variant] ?? 0)
    : Object.values(waiting).reduce((sum, each) => sum + each, 0);
  return facts(t("crowd.playing", { count: playing }), t("crowd.waiting", { count }));
}
