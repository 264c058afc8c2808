/** One leaderboard, kept live: a page of entries, the player's own standing, and the way to other pages. */

import { h } from "../../legacy/dom.js";
import { ordinal, packSize, plural } from "../../legacy/format.js";
import { iconButton } from "../../legacy/icons.js";
import { setText } from "../../legacy/live.js";
import { isMonth } from "./dates.js";
import { entryTable, tagger } from "./entries.js";
import { followDocument } from "./follow.js";

/** @import { Variant } from "../../net/protocol.js" */
/** @import { Board } from "./documents.js" */

const PAGE = 100;
/** About as many rows as show without scrolling. */
const ROWS_IN_VIEW = 10;
/** Among fewer players than this, a percentage says less than the place does. */
const CROWD = 10;

/** "3rd of 120". @param {Board} board */
export const placeIn = ({ standing, total }) =>
  standing ? `${ordinal(standing.place)} of ${total.toLocaleString("en")}` : "";

/** @param {Board} board */
function summary(board) {
  const { standing, total, removed } = board;
  if (removed) return "The operator removed your entry.";
  if (!standing) return total ? plural(total, "player") : "";
  const share = total >= CROWD && standing.place > 1 && standing.percentile > 1;
  return `You are ${placeIn(board)}${share ? `, level with or ahead of ${standing.percentile}%` : ""}.`;
}

/**
 * @param {import("./follow.js").Scope} scope
 * @param {{ routes: string, variant: Variant, period: string }} which `routes` is /api/daily or a league's
 * @param {(board: Board) => void} onChange
 */
export function liveBoard({ connection, signal }, { routes, variant, period }, onChange) {
  const options = { me: connection.player, monthly: isMonth(period), cards: packSize(variant) };
  const table = entryTable("Leaderboard", options);
  const around = entryTable("Around you", options);
  const rows = h("div", { class: "leaders-rows", tabindex: 0, role: "group", "aria-label": "Entries" });
  const near = h(
    "div",
    { class: "leaders-near" },
    h("h3", { class: "eyebrow" }, "Around you"),
    around.element,
  );
  const line = h("p", { class: "leaders-summary" });
  const empty = h("p", { class: "leaders-empty muted" }, h("span", { class: "spinner" }));
  const range = h("span", { class: "small numeric" });
  const earlier = iconButton("previous", "Higher places", () => turnTo(offset - PAGE));
  const later = iconButton("next", "Lower places", () => turnTo(offset + PAGE));
  const pager = h("div", { class: "stepper" }, earlier, range, later);
  let offset = 0;
  let turned = new AbortController();

  /** @param {Board} board */
  function show(board) {
    const { entries, standing, total } = board;
    if (offset && !entries.length) return turnTo(0);
    const neighbours = standing?.neighbours ?? [];
    const tagOf = tagger([...entries, ...neighbours]);
    table.update(entries, tagOf);
    around.update(neighbours, tagOf);
    const open = connection.now() < board.closes_at;
    setText(line, summary(board));
    setText(empty, open ? "No results yet. The top place is free." : "Nobody played.");
    setText(range, `${offset + 1}–${offset + entries.length} of ${total.toLocaleString("en")}`);
    line.hidden = !line.textContent;
    empty.hidden = total > 0;
    rows.hidden = !total;
    near.hidden = !standing || entries.slice(0, ROWS_IN_VIEW).some(({ player }) => player === options.me);
    pager.hidden = total <= PAGE;
    earlier.disabled = !offset;
    later.disabled = offset + PAGE >= total;
    onChange(board);
  }

  /** @param {number} first */
  function turnTo(first) {
    offset = Math.max(first, 0);
    turned.abort();
    turned = new AbortController();
    rows.scrollTop = 0;
    const url = `${routes}/${variant.id}/${period}?offset=${offset}&player=${options.me}`;
    followDocument({ connection, signal: turned.signal }, url, show, ({ message }) =>
      setText(empty, message),
    );
  }

  signal.addEventListener("abort", () => turned.abort());
  rows.append(table.element);
  for (const part of [line, rows, near, pager]) part.hidden = true;
  turnTo(0);
  return h("div", { class: "stack leaders-body" }, line, empty, rows, pager, near);
}
