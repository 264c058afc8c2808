/** A review in words. They claim only what the solver proved. */

import { counted } from "../table/words.js";

/** @typedef {{ winnable_until: number | null, line: string[] | null, blunder: string | null, proved: boolean }} Review */

/**
 * @param {Review} review
 * @param {string} blunder the move that was played at the turning point, in words
 * @returns {{ title: string, text: string }}
 */
export function verdict({ winnable_until: until, line, blunder: played, proved }, blunder) {
  if (until === null) {
    return proved
      ? {
          title: "This deal could not be won",
          text: "That is proved: no order of moves brings every card home.",
        }
      : {
          title: "No win was found",
          text: "The solver ran out of time on this deal. That does not prove that it cannot be won.",
        };
  }
  if (!line?.length) return { title: "Nothing went wrong", text: "Every card came home." };
  const win = `a win in ${counted(line.length, "more move")}`;
  if (!played) {
    return { title: "It could still be won", text: `Where play stopped, there was still ${win}.` };
  }
  const move = `Move ${until + 1}`;
  return proved
    ? {
        title: `${move} lost the game`,
        text: `${blunder}. Before it there was ${win}. After it, it is proved that there was none.`,
      }
    : {
        title: `${move} may have lost the game`,
        text: `${blunder}. Before it there was ${win}. After it the solver found none in its time, which proves nothing.`,
      };
}
