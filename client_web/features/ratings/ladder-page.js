/** /ladder and /ladder/<variant>: the players of one game, by rating. */

import { formatNumber, ordinal, t } from "../../i18n/index.js";
import { replaceAddress } from "../../lib/site.js";
import { getJson } from "../../net/http.js";
import { playerPath, ratingText } from "../../race/ratings.js";
import { usualVariant } from "../../race/usual-game.js";
import { linkButton } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { showPage, showWaiting } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { nameTags, taggedName } from "../daily/entries.js";
import { PAGE_SIZE, pager } from "../daily/pager.js";
import { gameField } from "./game-field.js";
import { Loaded } from "./loaded.js";

useStyles(import.meta.resolve("../daily/parts.css"));

/** @import { Ladder, LadderEntry } from "../../net/protocol.js" */

/** @param {Ladder} ladder */
function summary({ standing, total }) {
  if (!standing) return t("leaderboard.players", { count: total });
  const rating = ratingText(standing);
  return standing.place
    ? t("ladder.place", { place: ordinal(standing.place), rating })
    : t("ladder.provisional", { rating });
}

/** @param {Ladder} ladder @param {string} me */
function table({ entries, variant }, me) {
  const tagOf = nameTags(entries, me);
  /** @param {LadderEntry} entry */
  const row = (entry) => {
    const { player, place, name, races } = entry;
    return h(
      "tr",
      { key: player, class: player === me && "mine", "data-player": player },
      h("td", null, h("span", { class: "place", "data-place": place }, place ? formatNumber(place) : "–")),
      h(
        "th",
        { scope: "row", class: "wide" },
        h("a", { class: "player-link", href: playerPath(player, variant) }, taggedName(name, tagOf(entry))),
      ),
      h("td", { class: "muted" }, formatNumber(races)),
      h("td", { class: place ? "settled" : "muted" }, ratingText(entry)),
    );
  };
  /** @param {string} text @param {string} [kind] */
  const column = (text, kind) => h("th", { scope: "col", class: kind }, text);
  const head = h(
    "tr",
    null,
    column(t("standings.place")),
    column(t("leaderboard.player"), "wide"),
    column(t("rating.races")),
    column(t("rating.title")),
  );
  return h(
    "table",
    { class: "data ladder", "aria-label": t("ladder.title") },
    h("thead", null, head),
    h("tbody", null, entries.map(row)),
  );
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export async function mount(root, ctx) {
  const { connection, params } = ctx;
  const title = t("ladder.title");
  showWaiting(root, title);
  await connection.welcomed;
  if (ctx.signal.aborted) return;

  const { variants } = connection;
  const first = variants.find(({ id }) => id === params.variant?.toLowerCase()) ?? usualVariant(variants);
  const shown = { variant: first.id, offset: 0 };
  const path = () => `/api/ladders/${shown.variant}?offset=${shown.offset}&player=${connection.player}`;
  const ladder = new Loaded(ctx, (signal) => /** @type {Promise<Ladder>} */ (getJson(path(), signal)), draw);

  /** @param {Partial<typeof shown>} changes */
  function show(changes) {
    Object.assign(shown, changes);
    replaceAddress(`/ladder/${shown.variant}`);
    ladder.replace();
  }

  /** @param {Ladder} page */
  const standings = (page) =>
    page.total > 0
      ? [
          h("p", { class: "ladder-summary" }, summary(page)),
          table(page, connection.player),
          page.total > PAGE_SIZE && pager(page, (offset) => show({ offset })),
        ]
      : h("p", { class: "nothing-yet muted" }, t("ladder.empty"));

  function draw() {
    showPage(
      root,
      { title, width: "narrow" },
      h(
        "div",
        { class: "page-title row spread" },
        h("h1", null, title),
        linkButton(t("ladder.race"), `/find/${shown.variant}`, { kind: "primary", icon: "bolt" }),
      ),
      gameField(connection, shown.variant, (variant) => show({ variant, offset: 0 })),
      h("section", { class: "panel stack" }, ladder.view(standings)),
      h("p", { class: "small muted" }, t("ladder.about"), " ", t("rating.provisional.text")),
    );
  }
  draw();
}
