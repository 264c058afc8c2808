/** A club's seasons: the table of one of them, and the owner's form. */

import { facts, formatNumber, isolate, t } from "../../i18n/index.js";
import { takeAway } from "../../race/take-away.js";
import { button, iconButton } from "../../ui/buttons.js";
import { selectField, switchField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { carryOut, inputField, openForm, titleField } from "../../ui/requests.js";
import { formatPeriod, lastDayOf, monthOf, shift } from "../daily/dates.js";
import { pointsTable, showAllButton, topAndOwn } from "../tournaments/points-table.js";
import { localInput, ownZone } from "../tournaments/words.js";

/** @import { ClubUpdate, Season, SeasonStanding, SeasonUpdate } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

const SOURCES = /** @type {const} */ (["races", "tournaments", "dailies"]);

/** @param {PageContext} ctx */
const today = ({ connection }) => localInput(connection.now()).slice(0, 10);

/** @param {Season} season */
function datesOf({ first, last }) {
  const day = (/** @type {string} */ date) =>
    formatPeriod(date, { day: "numeric", month: "short", year: "numeric" });
  return t("season.dates", { first: day(first), last: day(last) });
}

/** @param {PageContext} ctx @param {string} code @param {Season | undefined} season @param {(id: string) => void} onSaved */
function openSeason(ctx, code, season, onSaved) {
  const { connection, signal } = ctx;
  let counts = season?.counts ?? [...SOURCES];
  const days = season ?? { first: today(ctx), last: lastDayOf(shift(monthOf(today(ctx)), 2)) };

  /** One source always stays. @param {Season["counts"][number]} source @param {boolean} isCounted */
  function count(source, isCounted) {
    const wanted = SOURCES.filter((each) => (each === source ? isCounted : counts.includes(each)));
    if (wanted.length) counts = wanted;
    dialog.redraw();
  }

  /** @param {Season} old */
  async function remove({ id, name }) {
    const question = {
      title: t("season.delete"),
      text: t("season.delete.text", { name: isolate(name) }),
      yes: t("season.delete"),
    };
    dialog.close();
    await carryOut(ctx, { type: "delete_season", code, season: id }, question);
  }

  /** @param {"first" | "last"} name */
  const day = (name) =>
    inputField(t(`season.${name}`), { type: "date", name, defaultValue: days[name], required: true });
  const fields = () => [
    titleField(t("season.name"), season?.name),
    h("div", { class: "pair" }, day("first"), day("last")),
    SOURCES.map((source) =>
      switchField({
        label: t(`season.${source}`),
        detail: t(`season.${source}.detail`),
        value: counts.includes(source),
        onChange: (isCounted) => count(source, isCounted),
      }),
    ),
    season && button(t("season.delete"), () => remove(season), { kind: "quiet danger" }),
  ];

  /** @param {Record<string, string>} values */
  async function save({ name, first, last }) {
    const zone = season?.zone ?? ownZone();
    const message = { code, season: season?.id, name, first, last, zone, counts };
    onSaved((await connection.request({ type: "set_season", ...message }, { signal })).id);
  }

  const title = t(season ? "season.edit" : "season.new");
  const dialog = openForm({ title, action: t("rename.save"), signal }, fields, save);
}

export class SeasonPanel {
  #chosen = "";
  #all = false;
  /** @type {{ id: string, life: AbortController, table?: SeasonUpdate } | null} */
  #followed = null;
  #ctx;
  #redraw;

  /** @param {PageContext} ctx @param {() => void} redraw */
  constructor(ctx, redraw) {
    this.#ctx = ctx;
    this.#redraw = redraw;
    ctx.signal.addEventListener("abort", () => this.#followed?.life.abort());
  }

  /** @param {ClubUpdate} update */
  view({ club: { code, name, seasons }, you }) {
    const ctx = this.#ctx;
    const season =
      seasons.find(({ id }) => id === this.#chosen) ??
      seasons.find(({ first }) => first <= today(ctx)) ??
      seasons.at(-1);
    this.#follow(code, season?.id);
    const isOwner = you.role === "owner";
    if (!season && !isOwner) return null;
    const choose = (/** @type {string} */ id) => {
      this.#chosen = id;
      this.#redraw();
    };
    const chooser =
      season &&
      seasons.length > 1 &&
      selectField({
        label: t("season.label"),
        options: seasons.map(({ id }) => id),
        describe: (wanted) => seasons.find(({ id }) => id === wanted)?.name ?? "",
        value: season.id,
        onChange: choose,
      });
    const table = this.#followed?.table;
    return h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "panel-head" },
        h(
          "div",
          { class: "listed-event" },
          h("h2", null, h("bdi", { class: "name" }, season?.name ?? t("season.label"))),
          season && h("small", { class: "detail" }, datesOf(season)),
        ),
        isOwner &&
          season &&
          iconButton("pencil", t("season.edit"), () => openSeason(ctx, code, season, choose)),
      ),
      chooser,
      season ? table && this.#table(code, name, table) : h("p", { class: "small muted" }, t("season.none")),
      isOwner &&
        button(t("season.new"), () => openSeason(ctx, code, undefined, choose), { icon: "calendar" }),
    );
  }

  /** @param {string} code @param {string} club @param {SeasonUpdate} table */
  #table(code, club, { season, standings }) {
    if (!standings.length) return h("p", { class: "small muted" }, t("season.empty"));
    const me = this.#ctx.connection.player;
    /** @type {import("../tournaments/points-table.js").Column<SeasonStanding>[]} */
    const columns = [
      ...season.counts.map((source) => ({
        label: t(`season.${source}`),
        kind: /** @type {const} */ ("optional"),
        cell: (/** @type {SeasonStanding} */ line) => formatNumber(line[source]),
      })),
      { label: t("points.points"), kind: "total", cell: ({ points }) => formatNumber(points) },
    ];
    const lines = standings.map((line) => ({ ...line, result: t("points.count", { count: line.points }) }));
    const showAll = () => {
      this.#all = true;
      this.#redraw();
    };
    return [
      pointsTable(this.#all ? standings : topAndOwn(standings, me), {
        label: t("season.label"),
        me,
        columns,
      }),
      !this.#all && showAllButton(standings.length, showAll),
      h("p", { class: "detail" }, t("season.scoring")),
      takeAway(
        { title: facts(isolate(club), isolate(season.name)), lines },
        `/api/clubs/${code}/seasons/${season.id}.csv`,
      ),
    ];
  }

  /** @param {string} code @param {string | undefined} id */
  #follow(code, id) {
    if (id === this.#followed?.id) return;
    this.#followed?.life.abort();
    this.#followed = id ? { id, life: new AbortController() } : null;
    const followed = this.#followed;
    if (!followed) return;
    const onUpdate = (/** @type {SeasonUpdate} */ table) => {
      followed.table = table;
      this.#redraw();
    };
    this.#ctx.connection.follow(
      { type: "follow_season", code, season: followed.id },
      { signal: followed.life.signal, onUpdate },
    );
  }
}
