/** A review in words. They claim only what the solver proved. */

import { counted } from "../../table/words.js";

/** @typedef {{ winnable_until: number | null, line: string[] | null, blunder: string | null, proved: boolean }} Review */

/**
 * @param {Review} review
 * @param {{ played: string, better: string }} moves the two ways on from the turning point, in words
 * @returns {{ title: string, text: string }}
 */
export function verdict({ winnable_until: until, line, blunder, proved }, { played, better }) {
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
  const win = `a win in ${counted(line.length, "move")}`;
  if (!blunder)
    return { title: "It could still be won", text: `Where play stopped, “${better}” leads to ${win}.` };
  const move = `Move ${until + 1}`;
  const instead = `“${better}” leads to ${win}.`;
  return proved
    ? {
        title: `${move} lost the game`,
        text: `After “${played}” it is proved that no win is left. ${instead}`,
      }
    : {
        title: `${move} may have lost the game`,
        text: `After “${played}” the solver found no win in its time, though there may be one. ${instead}`,
      };
}
