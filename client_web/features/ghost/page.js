/** /ghost/<race>/<player>: the invitation to beat a recorded run. */

import { hasStock, packSize } from "../../games/cards.js";
import { moveCount } from "../../games/results.js";
import { facts, formatTime, gameName, t } from "../../i18n/index.js";
import { pausedLabel } from "../../race/labels.js";
import { openRecord } from "../../race/record.js";
import { StartButton } from "../../race/start-button.js";
import { icon, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { nameInText } from "../../ui/names.js";
import { showMessage, showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { linkField, shareUrl } from "../../ui/share.js";

useStyles(import.meta.resolve("./ghost.css"));

/** @import { RaceRecord, RunRecord } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

const COUNTDOWN_SECONDS = 3;

/** @param {RunRecord} run @param {number} total */
function resultToBeat({ status, home, time_ms }, total) {
  if (!home) return t("ghost.result.none");
  return t(status === "won" ? "ghost.result.all" : "ghost.result.some", {
    home,
    total,
    time: formatTime(time_ms),
  });
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {RunRecord} run @param {StartButton} start */
function invitation({ connection }, record, run, start) {
  const variant = connection.variant(record.variant);
  const whose = run.player === connection.player ? "own" : "other";
  const terms = facts(
    gameName(variant),
    t("standings.moveCount", { count: moveCount(run) }),
    (hasStock(variant) || record.undo !== "safe") && t(`ghost.undo.${record.undo}`),
    pausedLabel(record),
  );
  const ghost = { race: record.race, player: run.player };
  return h(
    "section",
    { class: "panel stack message ghost-invitation" },
    h("span", { class: "ghost-mark" }, icon("ghost")),
    h("h1", null, t(`ghost.${whose}.heading`, { name: nameInText(run) })),
    h(
      "p",
      null,
      h("b", { class: "ghost-result" }, resultToBeat(run, packSize(variant))),
      h("span", { class: "detail" }, terms),
    ),
    h("p", { class: "muted" }, t(`ghost.${whose}.text`)),
    start.view(
      t("ghost.start"),
      { type: "create", variant: variant.id, ghost, countdown: COUNTDOWN_SECONDS },
      "flag",
    ),
    h(
      "p",
      { class: "row spread" },
      h("span", { class: "badge" }, t("deal.known")),
      h("a", { class: "small", href: `/rules/${variant.id}` }, t("rules.heading")),
    ),
  );
}

/** @param {PageContext} ctx @param {RaceRecord} record @param {RunRecord} run */
function shareSection({ connection }, { race }, { player }) {
  const { url, warning } = shareUrl(connection, `/ghost/${race}/${player}`);
  return h(
    "section",
    { class: "stack message aside ghost-share" },
    h("h2", { class: "eyebrow" }, t("ghost.share")),
    linkField(t("ghost.link"), url),
    warning && h("p", { class: "detail" }, warning),
  );
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const record = await openRecord(root, ctx, "ghost");
  if (!record) return;
  const run = record.players.find(({ player }) => player === ctx.params.player.toLowerCase());
  if (!run || record.practice) {
    const ways = [
      linkButton(t("results.replay"), `/replay/${record.race}`),
      linkButton(t("common.home"), "/"),
    ];
    const why = t(run ? "error.practice_has_no_ghost" : "ghost.unknown.text");
    return showMessage(root, t("ghost.unknown.title"), why, ways);
  }
  const mine = run.player === ctx.connection.player;
  const title = mine ? t("results.beatMyTime") : t("ghost.title", { name: nameInText(run) });
  const draw = () =>
    showPage(root, { title }, invitation(ctx, record, run, start), shareSection(ctx, record, run));
  /** @type {StartButton} */
  const start = new StartButton(ctx, draw);
  draw();
}
