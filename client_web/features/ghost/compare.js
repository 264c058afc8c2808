/** Two runs of one deal, side by side. It touches no DOM. */

import { formatTime, plural } from "../../legacy/format.js";

/** @typedef {import("../../net/protocol.js").Room["curves"][string]} Curve */
/** @typedef {{ status: string, home: number, time_ms?: number | null }} Result */

/** "4.2 s", or "1:07.0" from a minute up. @param {number} ms */
export const formatGap = (ms) =>
  ms < 60_000 ? `${(ms / 1000).toFixed(ms < 100 ? 3 : 1)} s` : formatTime(ms);

/**
 * Ranked as a race is: by the most cards ever home, then by who had them first.
 * @param {Result} mine @param {Result} ghost
 * @returns {{ lead: number, headline: string, detail: string }} `lead` is above 0 if the player won
 */
export function compare(mine, ghost) {
  const cards = mine.home - ghost.home;
  const ms = (ghost.time_ms ?? 0) - (mine.time_ms ?? 0);
  const lead = cards || ms;
  if (!lead) return { lead, headline: "A dead heat", detail: "Nothing parts you from the ghost." };
  const level =
    mine.status === "won" ? "You both got every card home" : `You both got ${plural(mine.home, "card")} home`;
  const detail = cards
    ? `You got ${plural(mine.home, "card")} home, ${Math.abs(cards)} ${cards > 0 ? "more" : "fewer"} than the ghost.`
    : `${level}, and you were ${formatGap(Math.abs(ms))} ${ms > 0 ? "faster" : "slower"}.`;
  return { lead, headline: lead > 0 ? "You beat the ghost!" : "The ghost wins", detail };
}

/**
 * When each first had so many cards home, at the first card and at each quarter of the pack that either reached.
 * @param {Curve} mine @param {Curve} ghost @param {number} total
 */
export function splits(mine, ghost, total) {
  /** @param {Curve} curve @param {number} count */
  const reached = (curve, count) => curve.find(([, home]) => home >= count)?.[0] ?? null;
  return [1, total / 4, total / 2, (3 * total) / 4, total]
    .map((home) => ({ home, mine: reached(mine, home), ghost: reached(ghost, home) }))
    .filter((split) => split.mine !== null || split.ghost !== null);
}
