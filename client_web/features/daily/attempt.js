/** The panel from which a deal is played: today's, once and ranked, or a past day's, for practice. */

import { h } from "../../legacy/dom.js";
import { formatSpan, packSize } from "../../legacy/format.js";
import { link } from "../../legacy/frame.js";
import { button } from "../../legacy/icons.js";
import { every, setText } from "../../legacy/live.js";
import { copyButton } from "../../legacy/share.js";
import { localTime, nextDeal, periodName } from "./dates.js";
import { resultWords, shareText } from "./result.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @import { Variant } from "../../net/protocol.js" */
/** @typedef {any} Message */
/** @import { Board, Profile } from "./documents.js" */

/** A button that enters a room and goes to it. @param {PageContext} ctx @param {string} label @param {Message} request */
function playButton({ connection, rooms, navigate, signal }, label, request) {
  const status = h("p", { class: "problem", role: "alert" });
  const start = button(label, enter, { kind: "primary large", icon: "play" });

  async function enter() {
    const asking = new AbortController();
    // A request for a deal that is still being found dies with its socket. Otherwise the clock would start unseen.
    signal.addEventListener("abort", () => connection.reconnect(), { signal: asking.signal });
    start.disabled = true;
    setText(start.lastElementChild ?? start, "Dealing…");
    const entered = await rooms.enter(request).catch((refusal) => setText(status, refusal.message));
    asking.abort();
    if (signal.aborted) return;
    if (entered) return navigate(`/r/${entered.code}`);
    start.disabled = false;
    setText(start.lastElementChild ?? start, label);
  }
  return [start, status];
}

/** @param {number} share */
const meter = (share) => h("div", { class: "meter", "aria-hidden": true, style: { "--share": share } });

/** @param {PageContext} ctx @param {Variant} variant */
export function todayPanel(ctx, variant) {
  const { connection, signal } = ctx;
  const request = { type: "daily", variant: variant.id };
  const streakBadge = h("a", { class: "badge accent", href: "/me", hidden: true });
  const body = h("div", { class: "stack" });
  const next = h("p", { class: "detail" });
  const heading = h("div", { class: "panel-head" }, h("h2", null, "Today's deal"), streakBadge);
  /** @type {Board | undefined} */
  let board;
  let streak = 0;
  /** @type {string | undefined} */
  let shown;

  /** @param {Profile["attempts"][number] | undefined} attempt @param {string} today */
  function content(attempt, today) {
    if (!attempt) {
      const terms = `One attempt, of ${formatSpan(variant.time_limit)}. The cards appear and the clock starts when you press Start. A draw cannot be undone.`;
      return [h("p", null, terms), ...playButton(ctx, "Start", request)];
    }
    const { date: day, code, result } = attempt;
    if (!result) {
      const whose = day === today ? "Your attempt" : "Yesterday's attempt";
      return [
        h("p", null, `${whose} is under way, and its clock is running.`),
        link("Resume", `/r/${code}`, "primary large"),
      ];
    }
    const share = copyButton(
      "Copy result",
      () => shareText(connection, { variant, day, result, board, streak }),
      "primary",
    );
    return [
      h("p", { class: "daily-score" }, resultWords(result, variant)),
      meter(result.home / packSize(variant)),
      ...(result.left_off ? [h("p", { class: "note" }, result.left_off)] : []),
      h("div", { class: "row even" }, !result.left_off && share, link("Your game", `/r/${code}`)),
    ];
  }

  every(1000, () => setText(next, nextDeal(connection.now())), signal);
  return {
    element: h("section", { class: "panel stack attempt" }, heading, body, next),
    /** @param {Profile} profile */
    setProfile({ today, attempts, streak: { current } }) {
      streak = current;
      streakBadge.hidden = current < 2;
      setText(streakBadge, `${current}-day streak`);
      const attempt = attempts.find(
        (each) => each.variant === variant.id && (each.date === today || !each.result),
      );
      const state = JSON.stringify([attempt, attempt && today]);
      if (state !== shown) body.replaceChildren(...content(attempt, today));
      shown = state;
    },
    /** @param {Board} latest a page of the public board */
    setBoard(latest) {
      if (latest.histogram) board = latest;
    },
  };
}

/** @param {PageContext} ctx @param {Variant} variant */
export function pastPanel(ctx, variant) {
  const element = h("section", { class: "panel stack", hidden: true });
  let shown = "";

  /** @param {Board} board */
  function update({ date, seed, commitment, grade, public_at = 0 }) {
    const state = `${date} ${seed} ${commitment}`;
    if (state === shown) return;
    shown = state;
    element.hidden = !commitment;
    const request = { type: "create", variant: variant.id, solo: true, seed };
    const words = seed
      ? `It was ${grade}, and proved winnable. Play it as often as you like: it is unranked now.`
      : `It stays secret until ${localTime(public_at)}, when the last attempt has run out.`;
    element.replaceChildren(
      h("h2", null, `The deal of ${periodName(date)}`),
      h("p", null, words),
      ...(seed
        ? [
            ...playButton(ctx, "Play this deal", request),
            h("p", { class: "detail" }, "Seed: ", h("code", null, seed)),
          ]
        : []),
    );
  }
  return { element, update };
}
