/** The results of a daily attempt: where it ranks, and a result to share. */

import { facts, gameName, t } from "../../i18n/index.js";
import { isAtRisk, keepOffer } from "../../race/keep-offer.js";
import { outcome, recordLinks, seedProof, verdictHeader } from "../../race/results.js";
import { announce } from "../../ui/announce.js";
import { linkButton } from "../../ui/buttons.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { copyButton } from "../../ui/share.js";
import { dayAt, dayName, everyMinute, nextDeal } from "./dates.js";
import { histogramPanel } from "./histogram.js";
import { LiveLeaderboard } from "./leaderboard.js";
import { followProfile } from "./profile.js";
import { shareText } from "./result.js";

/** @param {string} message */
const sharePanel = (message) =>
  h(
    "section",
    { class: "panel stack" },
    h(
      "div",
      { class: "panel-head" },
      h("h2", null, t("daily.share")),
      h("p", { class: "small muted" }, t("daily.share.detail")),
    ),
    h("p", { class: "daily-share" }, message),
  );

/**
 * @param {HTMLElement} root
 * @param {import("../../race/screens.js").RoomContext} ctx
 * @param {import("../../net/protocol.js").Room} room
 * @param {string} day
 */
export function showDailyResults(root, ctx, room, day) {
  const { connection } = ctx;
  const { variant, racers, headline, detail, chart } = outcome(ctx, room);
  const leaderboard = new LiveLeaderboard(ctx, { variant, period: day }, draw);
  const counted = !room.left_off;
  const whyNot = t(room.players[0]?.program ? "daily.byProgram" : "daily.tooFast");
  let streak = 0;
  let offersKeeping = false;

  function draw() {
    const now = connection.now();
    const message = shareText(connection, {
      variant,
      day,
      result: racers[0],
      leaderboard: leaderboard.page,
      streak,
    });
    const header = verdictHeader(
      facts(t("race.daily", { game: gameName(variant) }), dayName(day)),
      { headline, detail },
      !counted && h("p", { class: "note" }, whyNot),
      h(
        "div",
        { class: "row" },
        counted && copyButton(t("daily.copyResult"), message, "primary"),
        linkButton(t("daily.allLeaderboards"), `/daily/${variant.id}`),
      ),
      h("p", { class: "small muted" }, dayAt(now) > day ? t("daily.next.waiting") : nextDeal(now)),
    );
    const ranking = h(
      "section",
      { class: "panel stack leaderboard" },
      h("h2", null, t("leaderboard.title")),
      leaderboard.view(),
    );
    const progress = h(
      "section",
      { class: "panel stack" },
      h("div", { class: "row spread" }, h("h2", null, t("results.chart")), recordLinks(ctx, room)),
      chart.element,
      seedProof(room),
    );
    const side = h(
      "div",
      { class: "stack" },
      histogramPanel(leaderboard.dayPage, connection.player),
      counted && sharePanel(message),
      offersKeeping && keepOffer(),
      progress,
    );
    showPage(
      root,
      { title: t("daily.resultsTitle") },
      header,
      h("div", { class: "results columns" }, ranking, side),
    );
  }

  followProfile(ctx, (profile) => {
    streak = profile.streak.current;
    offersKeeping = isAtRisk(profile);
    draw();
  });
  everyMinute(ctx, draw);
  draw();
  announce(headline);
  announce(detail);
  if (!counted) announce(whyNot);
}
