/** One leaderboard, pushed by the server as it changes: a page of entries, the player's standing, and a pager. */

import { packSize } from "../../games/cards.js";
import { ordinal, t } from "../../i18n/index.js";
import { useStyles } from "../../ui/loading.js";
import { h } from "../../ui/render.js";
import { isMonth } from "./dates.js";
import { entryTable, nameTags } from "./entries.js";
import { PAGE_SIZE, pager } from "./pager.js";

useStyles(import.meta.resolve("./daily.css"));

/** @import { DayLeaderboard, Leaderboard, Variant } from "../../net/protocol.js" */

/** Without a `league`, it is the public leaderboard. @typedef {{ variant: Variant, period: string, league?: string }} Which */

/** About as many rows as show without scrolling. */
const ROWS_IN_VIEW = 10;
/** Among fewer players than this, a percentage says less than the place does. */
const FEWEST_FOR_PERCENTILE = 10;

/** @param {Leaderboard | DayLeaderboard} leaderboard */
function summary(leaderboard) {
  const { standing, total } = leaderboard;
  if ("removed" in leaderboard && leaderboard.removed) return t("leaderboard.removed");
  if (!standing) return total > 0 && t("leaderboard.players", { count: total });
  const { place, percentile } = standing;
  const telling = total >= FEWEST_FOR_PERCENTILE && place > 1 && percentile > 1;
  return t(telling ? "leaderboard.percentile" : "leaderboard.place", {
    place: ordinal(place),
    total,
    percentile,
  });
}

export class LiveLeaderboard {
  /** Null until the server has sent it. @type {Leaderboard | DayLeaderboard | null} */
  page = null;
  #problem = "";
  #following = new AbortController();
  #player = "";
  #connection;
  #which;
  #onChange;

  /**
   * @param {Pick<import("../../ui/page.js").PageContext, "connection" | "signal">} ctx
   * @param {Which} which @param {() => void} onChange should render `view()` again
   */
  constructor({ connection, signal }, which, onChange) {
    this.#connection = connection;
    this.#which = which;
    this.#onChange = onChange;
    signal.addEventListener("abort", () => this.#following.abort());
    connection.on("welcome", ({ player }) => player === this.#player || this.#follow(0), signal);
    this.#follow(0);
  }

  /** The page, if it is a day's and not a month's. */
  get dayPage() {
    return this.page && "histogram" in this.page ? this.page : null;
  }

  /** @param {Which} which */
  switchTo(which) {
    this.#which = which;
    this.page = null;
    this.#follow(0);
  }

  view() {
    const { page } = this;
    if (!page)
      return h("p", { class: "leaderboard-empty muted" }, this.#problem || h("span", { class: "spinner" }));
    const line = summary(page);
    const empty = t(
      this.#connection.now() < page.closes_at ? "leaderboard.empty.open" : "leaderboard.empty.closed",
    );
    return [
      line && h("p", { class: "leaderboard-summary" }, line),
      page.total > 0 ? this.#tables(page) : h("p", { class: "leaderboard-empty muted" }, empty),
    ];
  }

  /** @param {Leaderboard} page */
  #tables(page) {
    const { entries, standing, total, offset, date } = page;
    const me = this.#player;
    const neighbours = standing?.neighbours ?? [];
    const tagOf = nameTags([...entries, ...neighbours], me);
    const options = { me, tagOf, monthly: isMonth(date), cards: packSize(this.#which.variant) };
    const inView = entries.slice(0, ROWS_IN_VIEW).some(({ player }) => player === me);
    return [
      // The key gives each page a scroll position of its own.
      h(
        "div",
        {
          key: offset,
          class: "leaderboard-rows",
          tabindex: 0,
          role: "group",
          "aria-label": t("leaderboard.entries"),
        },
        entryTable(t("leaderboard.title"), entries, options),
      ),
      total > PAGE_SIZE && pager(page, (offset) => this.#follow(offset)),
      standing &&
        !inView &&
        h(
          "div",
          { class: "leaderboard-near" },
          h("h3", { class: "eyebrow" }, t("leaderboard.aroundYou")),
          entryTable(t("leaderboard.aroundYou"), neighbours, options),
        ),
    ];
  }

  /** @param {number} offset */
  #follow(offset) {
    const { variant, period, league } = this.#which;
    const { player } = this.#connection;
    this.#following.abort();
    this.#following = new AbortController();
    this.#player = player;
    this.#problem = "";
    this.#connection.follow(
      { type: "follow_leaderboard", variant: variant.id, period, league, offset, player },
      {
        signal: this.#following.signal,
        onUpdate: ({ leaderboard }) => {
          // The last page is gone once enough entries have been removed.
          if (offset > 0 && leaderboard.entries.length === 0) return this.#follow(0);
          this.page = leaderboard;
          this.#onChange();
        },
        onRefusal: ({ message }) => {
          this.page = null;
          this.#problem = message;
          this.#onChange();
        },
      },
    );
  }
}
