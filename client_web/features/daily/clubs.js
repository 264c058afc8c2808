/** The player's clubs, and the ways into another. */

import { t } from "../../i18n/index.js";
import { button, icon } from "../../ui/buttons.js";
import { useStyles } from "../../ui/loading.js";
import { playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";
import { inputField, openForm, titleField } from "../../ui/requests.js";

useStyles(import.meta.resolve("./daily.css"));

/** @import { LeagueSummary } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** Asks for a name or a link, and goes to the club that it leads to. @param {PageContext} ctx @param {"create" | "join"} way */
function openClubForm({ connection, navigate, signal }, way) {
  const label = t(`clubs.${way}.label`);
  const field =
    way === "create"
      ? titleField(label)
      : inputField(label, { name: "link", required: true, maxlength: 500, autofocus: true });

  /** @param {Record<string, string>} values */
  async function submit({ name, link }) {
    const { code } = await connection.request(
      way === "create" ? { type: "create_league", name } : { type: "join_league", code: link },
      { signal },
    );
    navigate(`/l/${code}`);
  }

  openForm({ title: t(`clubs.${way}.title`), action: t(`clubs.${way}.submit`), signal }, () => field, submit);
}

/** @param {LeagueSummary} club */
const clubLine = ({ code, name, size }) =>
  h(
    "li",
    { key: code },
    h(
      "a",
      { href: `/l/${code}` },
      playerName(name),
      h("small", { class: "detail" }, t("club.size", { count: size })),
      icon("next"),
    ),
  );

/** @param {PageContext} ctx @param {LeagueSummary[]} clubs */
export const clubsPanel = (ctx, clubs) =>
  h(
    "section",
    { class: "panel stack" },
    h("h2", null, t("clubs.title")),
    clubs.length > 0
      ? h("ul", { class: "lines" }, clubs.map(clubLine))
      : h("p", { class: "small muted" }, t("clubs.none")),
    h(
      "div",
      { class: "row even" },
      button(t("clubs.create.title"), () => openClubForm(ctx, "create"), { icon: "people" }),
      button(t("clubs.join"), () => openClubForm(ctx, "join")),
    ),
  );
