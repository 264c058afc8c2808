/** The way from one page of a ranking to the next. */

import { t } from "../../i18n/index.js";
import { iconButton } from "../../ui/buttons.js";
import { h } from "../../ui/render.js";

export const PAGE_SIZE = 100;

/** @param {{ entries: unknown[], offset: number, total: number }} page @param {(offset: number) => void} onTurn */
export function pager({ entries, offset, total }, onTurn) {
  const range = t("leaderboard.range", { first: offset + 1, last: offset + entries.length, total });
  return h(
    "div",
    { class: "stepper" },
    iconButton("previous", t("leaderboard.higher"), () => onTurn(offset - PAGE_SIZE), {
      disabled: offset === 0,
    }),
    h("span", { class: "small numeric" }, range),
    iconButton("next", t("leaderboard.lower"), () => onTurn(offset + PAGE_SIZE), {
      disabled: offset + PAGE_SIZE >= total,
    }),
  );
}
