/** A daily result in words, and as a message that gives away no card. */

import { formatTime, packSize } from "../../legacy/format.js";
import { shareUrl } from "../../legacy/share.js";
import { placeIn } from "./board.js";

/** @import { Variant } from "../../net/protocol.js" */
/** @typedef {{ home: number, time_ms?: number | null }} Result */

const SQUARES = 10;

/** @param {Result} result @param {Variant} variant */
export const resultWords = ({ home, time_ms }, variant) =>
  home === packSize(variant)
    ? `Won in ${formatTime(time_ms ?? 0)}`
    : `${home} of ${packSize(variant)} cards home`;

/**
 * @param {{ origin: string | null }} connection
 * @param {{ variant: Variant, day: string, result: Result, board?: import("./documents.js").Board, streak?: number }} facts
 */
export function shareText(connection, { variant, day, result, board, streak = 0 }) {
  const filled = Math.floor((SQUARES * result.home) / packSize(variant));
  const boasts = [
    resultWords(result, variant),
    board?.date === day && placeIn(board),
    streak > 1 && `${streak}-day streak`,
  ];
  return [
    `Impatience daily ${day} · ${variant.name}`,
    "🟩".repeat(filled) + "⬜".repeat(SQUARES - filled),
    boasts.filter(Boolean).join(" · "),
    shareUrl(connection, `/daily/${variant.id}`).url,
  ].join("\n");
}
