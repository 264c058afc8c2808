/** What the daily's page and a league's share: a choice of game and of day or month, and the panels that follow it. */

import { gameName, t } from "../../i18n/index.js";
import { replaceAddress } from "../../lib/site.js";
import { after } from "../../lib/timers.js";
import { StartButton } from "../../race/start-button.js";
import { rememberVariant, usualVariant } from "../../race/usual-game.js";
import { iconButton } from "../../ui/buttons.js";
import { choiceField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { currentAttempt, pastPanel, todayPanel } from "./attempt.js";
import { dayAt, everyMinute, isMonth, isPeriod, lastDayOf, monthOf, periodName, shift } from "./dates.js";
import { histogramPanel } from "./histogram.js";
import { LiveLeaderboard } from "./leaderboard.js";
import { followProfile } from "./profile.js";

/** @import { DayLeaderboard, Profile, Variant } from "../../net/protocol.js" */
/** @import { Child } from "../../ui/render.js" */

const RECHECK_MS = 2000;

export class DailyView {
  /** @type {Profile | null} */
  profile = null;
  /** The chosen game's leaderboard for today, as it was last seen. @type {DayLeaderboard | null} */
  todaysLeaderboard = null;

  #variant;
  #period;
  #connection;
  #signal;
  #league;
  #redraw;
  #leaderboard;
  #refreshProfile;
  #startToday;
  #startPast;

  /**
   * @param {import("../../ui/page.js").PageContext} ctx whose `params` may name a `variant` and a `period`
   * @param {() => void} redraw should render `view` again
   * @param {string} [league] the code of the league whose leaderboards it shows, if not the public ones
   */
  constructor(ctx, redraw, league) {
    const { connection, params } = ctx;
    const { variants } = connection;
    this.today = dayAt(connection.now());
    this.#variant = variants.find(({ id }) => id === params.variant?.toLowerCase()) ?? usualVariant(variants);
    this.#period = isPeriod(params.period ?? "") && params.period <= this.today ? params.period : this.today;
    this.#connection = connection;
    this.#signal = ctx.signal;
    this.#league = league;
    this.#redraw = redraw;
    this.#startToday = new StartButton(ctx, redraw);
    this.#startPast = new StartButton(ctx, redraw);
    this.#leaderboard = new LiveLeaderboard(
      ctx,
      { variant: this.#variant, period: this.#period, league },
      () => this.#onLeaderboard(),
    );
    this.#refreshProfile = followProfile(ctx, (profile) => this.#onProfile(profile));
    everyMinute(ctx, redraw);
    this.#saveChoice();
  }

  /** @param {Child} heading @param {Child} panel the page's own, for the side column @param {string} [leagueName] */
  view(heading, panel, leagueName) {
    const { dayPage } = this.#leaderboard;
    const today = todayPanel(this.#connection, {
      variant: this.#variant,
      profile: this.profile,
      leaderboard: this.todaysLeaderboard,
      league: leagueName,
      start: this.#startToday,
    });
    const leaderboard = h(
      "section",
      { class: "panel stack leaderboard" },
      h("div", { class: "panel-head" }, h("h2", null, t("leaderboard.title")), this.#dayOrMonth()),
      this.#periodStepper(),
      this.#leaderboard.view(),
    );
    const side = h(
      "div",
      { class: "stack daily-side" },
      dayPage && dayPage.date !== this.today && pastPanel(dayPage, this.#startPast),
      histogramPanel(dayPage, this.#connection.player),
      panel,
    );
    return h(
      "div",
      { class: "daily" },
      heading,
      this.#games(),
      h("div", { class: "daily-grid" }, today, leaderboard, side),
    );
  }

  #games() {
    const connection = this.#connection;
    const field = choiceField({
      name: "game",
      label: t("settings.game"),
      options: connection.variants.map(({ id }) => id),
      describe: (id) => gameName(connection.variant(id)),
      value: this.#variant.id,
      onChange: (id) => this.#choose(this.#period, connection.variant(id)),
    });
    return h("div", { class: "unlabelled all-games" }, field);
  }

  #dayOrMonth() {
    const month = monthOf(this.#period);
    const periods = { day: month === monthOf(this.today) ? this.today : lastDayOf(month), month };
    const field = choiceField({
      name: "span",
      label: t("leaderboard.span"),
      options: /** @type {const} */ (["day", "month"]),
      describe: (span) => t(`leaderboard.span.${span}`),
      value: isMonth(this.#period) ? "month" : "day",
      onChange: (span) => this.#choose(periods[span]),
    });
    return h("div", { class: "unlabelled" }, field);
  }

  #periodStepper() {
    const { today } = this;
    const period = this.#period;
    const names = { [today]: t("daily.today"), [shift(today, -1)]: t("daily.yesterday") };
    return h(
      "div",
      { class: "stepper period" },
      iconButton("previous", t("daily.earlier"), () => this.#choose(shift(period, -1))),
      h("b", { "aria-live": "polite" }, names[period] ?? periodName(period)),
      iconButton("next", t("daily.later"), () => this.#choose(shift(period, 1)), {
        disabled: today.startsWith(period),
      }),
    );
  }

  /** @param {string} period @param {Variant} [variant] */
  #choose(period, variant = this.#variant) {
    if (variant.id !== this.#variant.id) {
      this.todaysLeaderboard = null;
      this.#startToday.reset();
    }
    this.#startPast.reset();
    this.#variant = variant;
    this.#period = period;
    this.#leaderboard.switchTo({ variant, period, league: this.#league });
    this.#saveChoice();
    this.#redraw();
  }

  #saveChoice() {
    const page = this.#league ? `/l/${this.#league}` : "/daily";
    const period = this.#period === this.today ? "" : `/${this.#period}`;
    replaceAddress(`${page}/${this.#variant.id}${period}`);
    rememberVariant(this.#variant.id);
  }

  #onLeaderboard() {
    const { dayPage } = this.#leaderboard;
    if (dayPage?.date === this.today) {
      this.todaysLeaderboard = dayPage;
      // An entry can reach the leaderboard a moment before its result reaches the profile.
      this.#catchUp();
      after(RECHECK_MS, () => this.#catchUp(), this.#signal);
    }
    this.#redraw();
  }

  /** Asks for the profile if the player's attempt has ended without this page: on another device, or at its time limit. */
  #catchUp() {
    if (
      this.todaysLeaderboard?.standing &&
      this.profile &&
      !currentAttempt(this.profile, this.#variant)?.result
    )
      this.#refreshProfile();
  }

  /** @param {Profile} profile */
  #onProfile(profile) {
    const before = this.today;
    this.profile = profile;
    this.today = profile.today;
    if (this.today === before) return this.#redraw();
    this.todaysLeaderboard = null;
    this.#choose(this.#period === before ? this.today : this.#period);
  }
}
