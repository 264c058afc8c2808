/** A replay's actions in words. */

import { cardsHome } from "../../games/game.js";
import { moveOf, parseMove } from "../../games/moves.js";
import { t } from "../../i18n/index.js";
import { describeMove } from "../../table/describe.js";

/** @import { Position, Variant } from "../../games/game.js" */
/** @import { Timeline } from "../../games/timeline.js" */

/** The name of an undo or a restart. @param {string} action */
export const takebackName = (action) => (action === "undo" || action === "restart") && t(`tool.${action}`);

/** The run that an action moved a card at a time, if that is all that it did.
 * @param {Position} before @param {Position} after
 */
function runMoved(before, after) {
  const gains = after.tableau.map((pile, place) => pile.length - before.tableau[place].length);
  const count = Math.max(...gains);
  const [source, target] = [-count, count].map((gain) => gains.indexOf(gain));
  if (count < 2 || source < 0 || gains.filter(Boolean).length > 2) return null;
  const move = moveOf(source, target, count);
  return String(before.tableau[source].slice(-count)) === String(after.tableau[target].slice(-count)) &&
    cardsHome(before) === cardsHome(after)
    ? move
    : null;
}

/** @param {Variant} variant @param {{ timeline: Timeline, index: number }} made */
export function describeAction(variant, { timeline: { actions, positions }, index }) {
  const takeback = takebackName(actions[index]);
  if (takeback) return takeback;
  const [before, after] = positions.slice(index, index + 2);
  const run = runMoved(before, after);
  const [first, ...rest] = run ? [run] : actions[index].split(" ").map(parseMove);
  const move = describeMove(variant, before, first);
  return rest.length ? t("replay.severalMoves", { move, count: rest.length }) : move;
}
