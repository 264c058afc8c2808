/** The player's leagues, and the ways into another. The daily's page and the player's both show them. */

import { t } from "../../i18n/index.js";
import { button, icon } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { problemLine, textForm } from "../../ui/fields.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";

useStyles(import.meta.resolve("./daily.css"));

/** @import { LeagueSummary } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** In code units, of which one letter can take several. The server cuts a name by its letters. */
const LONGEST_TEXT = { create: 160, join: 500 };

/** Asks for a name or a link, and goes to the league that it leads to. @param {PageContext} ctx @param {"create" | "join"} way */
function openLeagueForm({ connection, navigate, signal }, way) {
  const state = { busy: false, problem: "" };

  /** @param {string} text */
  async function submit(text) {
    state.busy = true;
    dialog.redraw();
    try {
      const { code } = await connection.request(
        way === "create" ? { type: "create_league", name: text } : { type: "join_league", code: text },
        { signal },
      );
      navigate(`/l/${code}`);
    } catch (refusal) {
      Object.assign(state, { busy: false, problem: /** @type {Error} */ (refusal).message });
      dialog.redraw();
    }
  }

  const input = h("input", {
    class: "input",
    required: true,
    maxlength: LONGEST_TEXT[way],
    dir: "auto",
    autocomplete: "off",
    autofocus: true,
  });
  const form = () =>
    textForm(
      "stack",
      submit,
      h("label", { class: "field" }, t(`leagues.${way}.label`), input),
      problemLine(state.problem),
      h("button", { class: "button primary", disabled: state.busy }, t(`leagues.${way}.submit`)),
    );
  const dialog = openDialog(t(`leagues.${way}.title`), form, { signal });
}

/** @param {LeagueSummary} league */
const leagueLine = ({ code, name, size }) =>
  h(
    "li",
    { key: code },
    h(
      "a",
      { href: `/l/${code}` },
      playerName(name),
      h("small", { class: "detail" }, t("league.size", { count: size })),
      icon("next"),
    ),
  );

/** @param {PageContext} ctx @param {LeagueSummary[]} leagues */
export const leaguesPanel = (ctx, leagues) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("leagues.title")),
    leagues.length > 0
      ? h("ul", { class: "lines" }, leagues.map(leagueLine))
      : h("p", { class: "small muted" }, t("leagues.none")),
    h(
      "div",
      { class: "row even" },
      button(t("leagues.create.title"), () => openLeagueForm(ctx, "create"), { icon: "people" }),
      button(t("leagues.join"), () => openLeagueForm(ctx, "join")),
    ),
  );
