/** /players/<id> and /players/<id>/<variant>: a player as anyone may see them. */

import { gameName, isolate, t } from "../../i18n/index.js";
import { currentPath, replaceAddress } from "../../lib/site.js";
import { getJson } from "../../net/http.js";
import { playerPath, ratingText } from "../../race/ratings.js";
import { button, linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showMessage, showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { Loaded } from "./loaded.js";
import { RatingChart } from "./rating-chart.js";
import { scoreBar, scoreText } from "./score.js";

useStyles(import.meta.resolve("../daily/parts.css"));
useStyles(import.meta.resolve("./ratings.css"));

/** @import { Connection } from "../../net/connection.js" */
/** @import { PublicPlayer, Rival, Variant } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** Each game's rating, as the choice of which to chart. @param {Connection} connection @param {PublicPlayer} player @param {string} shown @param {(id: string) => void} onChoose */
function ratingTiles({ variants }, { ratings }, shown, onChoose) {
  /** @param {Variant} variant */
  function tile(variant) {
    const { id } = variant;
    const rating = ratings[id];
    return h(
      "label",
      { key: id },
      h("input", {
        type: "radio",
        name: "game",
        value: id,
        checked: id === shown,
        onchange: () => onChoose(id),
      }),
      gameName(variant),
      h("span", { class: "rating-figure" }, rating ? ratingText(rating) : "–"),
      h("small", { class: "detail" }, t("rating.raceCount", { count: rating?.races ?? 0 })),
    );
  }
  const tiles = variants.map(tile);
  return h(
    "fieldset",
    { class: "segmented all-games rating-tiles", "aria-label": t("rating.ratings") },
    tiles,
  );
}

/** @param {Rival} rival */
const headToHead = (rival) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("publicPlayer.youAgainst", { name: isolate(rival.name) })),
    h("p", null, scoreText(rival)),
    scoreBar(rival),
  );

/** The game in the address, or else the one that they have raced most. @param {PageContext} ctx @param {PublicPlayer} player */
function firstGame({ connection: { variants }, params }, { ratings }) {
  const races = (/** @type {Variant} */ { id }) => ratings[id]?.races ?? 0;
  const named = variants.find(({ id }) => id === params.variant?.toLowerCase());
  return (named ?? variants.toSorted((a, b) => races(b) - races(a))[0]).id;
}

/** @param {HTMLElement} root @param {PageContext} ctx @param {PublicPlayer} found */
function showPlayer(root, ctx, found) {
  const { connection } = ctx;
  const { player, name } = found;
  let variant = firstGame(ctx, found);
  const chart = new RatingChart(ctx, () => ({ player, variant }), draw);
  const meetings = new Loaded(
    ctx,
    (signal) => connection.request({ type: "statistics", variant, rival: player }, { signal }),
    draw,
  );

  /** @param {string} id */
  function choose(id) {
    variant = id;
    replaceAddress(playerPath(player, id));
    chart.replace();
    meetings.replace();
  }

  function draw() {
    const heading = h(
      "div",
      null,
      h("p", { class: "eyebrow" }, t("leaderboard.player")),
      h("h1", null, h("bdi", null, name)),
    );
    showPage(
      root,
      { title: isolate(name), width: "narrow" },
      h(
        "div",
        { class: "page-title row spread" },
        heading,
        player === connection.player && linkButton(t("player.title"), "/me", { kind: "small" }),
      ),
      ratingTiles(connection, found, variant, choose),
      h(
        "section",
        { class: "panel stack" },
        h(
          "div",
          { class: "panel-head" },
          h("h2", null, t("rating.overTime")),
          linkButton(t("ladder.title"), `/ladder/${variant}`, { kind: "small" }),
        ),
        chart.view(h("p", { class: "nothing-yet muted" }, t("publicPlayer.unrated"))),
      ),
      meetings.value?.rivals.map(headToHead),
    );
  }
  draw();
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params, signal, navigate } = ctx;
  showWaiting(root, t("leaderboard.player"));
  const path = `/api/players/${encodeURIComponent(params.player)}`;
  const [answer] = await Promise.allSettled([getJson(path, signal), connection.welcomed]);
  if (signal.aborted) return;
  if (answer.status === "fulfilled") return showPlayer(root, ctx, /** @type {PublicPlayer} */ (answer.value));
  const { code, message } = answer.reason;
  const retry = button(t("common.tryAgain"), () => navigate(currentPath()), { kind: "primary" });
  const ladder = linkButton(t("ladder.title"), "/ladder");
  if (code === "not_found") showMessage(root, t("publicPlayer.unknown"), message, ladder);
  else showMessage(root, t("publicPlayer.failed"), message, retry, ladder);
}
