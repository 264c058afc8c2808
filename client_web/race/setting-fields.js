/** The controls for what a room and a tournament have in common. Each shows one of `values`, and reports a change. */

import { gameName, t } from "../i18n/index.js";
import { choiceField, selectField, switchField } from "../ui/fields.js";
import { durationOrNone, spectatorsMeaning, undoMeaning } from "./settings.js";

/** @typedef {Pick<import("../net/protocol.js").Settings, "time_limit" | "undo" | "spectators" | "rated"> & { variant: string }} Values */

const UNDO_RULES = /** @type {const} */ (["free", "safe", "none"]);
const SPECTATOR_RULES = /** @type {const} */ (["live", "fair", "off"]);
const TIME_LIMITS = [...[2, 3, 5, 10, 15, 25, 40, 60, 90, 120].map((minutes) => minutes * 60), null];

/**
 * @param {import("../net/connection.js").Connection} connection @param {Values} values
 * @param {(changes: Partial<Values>) => void} change @param {boolean} [isKnownDeal]
 */
export function settingFields(
  connection,
  { variant, time_limit, undo, spectators, rated },
  change,
  isKnownDeal = false,
) {
  /** @type {<Option>(options: readonly Option[], unrated: Option) => Option[]} */
  const allowed = (options, unrated) => options.filter((option) => !rated || option !== unrated);
  return {
    game: selectField({
      label: t("settings.game"),
      options: connection.variants.map(({ id }) => id),
      describe: (id) => gameName(connection.variant(id)),
      value: variant,
      onChange: (variant) => change({ variant }),
    }),
    timeLimit: selectField({
      label: t("settings.timeLimit"),
      options: allowed(TIME_LIMITS, null),
      describe: durationOrNone,
      value: time_limit,
      onChange: (time_limit) => change({ time_limit }),
    }),
    rated: switchField({
      label: t("settings.rated"),
      detail: t("settings.rated.detail"),
      value: rated,
      onChange: (rated) => change({ rated }),
    }),
    undo: choiceField({
      name: "undo",
      label: t("settings.undo"),
      options: allowed(UNDO_RULES, "free"),
      describe: (undo) => t(`settings.undo.${undo}`),
      value: undo,
      detail: undoMeaning(connection.variant(variant), undo),
      onChange: (undo) => change({ undo }),
    }),
    spectators: choiceField({
      name: "spectators",
      label: t("settings.spectators"),
      options: allowed(SPECTATOR_RULES, "live"),
      describe: (spectators) => t(`settings.spectators.${spectators}`),
      value: spectators,
      detail: spectatorsMeaning(connection.variant(variant), spectators, isKnownDeal),
      onChange: (spectators) => change({ spectators }),
    }),
  };
}
