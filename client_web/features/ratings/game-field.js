/** The choice of game on a page of ratings. */

import { gameName, t } from "../../i18n/index.js";
import { choiceField } from "../../ui/fields.js";
import { useStyles } from "../../ui/loading.js";
import { h } from "../../ui/render.js";

useStyles(import.meta.resolve("./ratings.css"));

/** @param {import("../../net/connection.js").Connection} connection @param {string} value @param {(id: string) => void} onChange */
export const gameField = (connection, value, onChange) =>
  h(
    "div",
    { class: "rated-games all-games" },
    choiceField({
      name: "rated-game",
      label: t("settings.game"),
      options: connection.variants.map(({ id }) => id),
      describe: (id) => gameName(connection.variant(id)),
      value,
      onChange,
    }),
  );
