/** The form in which the host sets up the next race. */

import { gameName, t } from "../../i18n/index.js";
import {
  dealMeaning,
  durationOrNone,
  gradeField,
  lockSwitch,
  spectatorsMeaning,
} from "../../race/settings.js";
import { choiceField, selectField, switchField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "../../race/screens.js" */
/** @import { SettingsDraft } from "../../race/settings.js" */
/** @import { SeedField } from "./seed-field.js" */

const UNDO_RULES = /** @type {const} */ (["free", "safe", "none"]);
const SPECTATOR_RULES = /** @type {const} */ (["live", "fair", "off"]);
const TIME_LIMITS = [...[2, 3, 5, 10, 15, 25, 40, 60, 90, 120].map((minutes) => minutes * 60), null];
const COUNTDOWNS = [0, 3, 5, 10, 30];

/** @param {Room} room @param {SettingsDraft} draft @param {SeedField} seedField */
function moreSettings(room, draft, seedField) {
  const { listed, countdown, seed, rated } = draft.of(room);
  const fields = [
    switchField({
      label: t("settings.list"),
      detail: t("settings.list.detail"),
      value: listed,
      onChange: (listed) => draft.change({ listed }),
    }),
    lockSwitch(draft, room),
    selectField({
      label: t("settings.countdown"),
      options: COUNTDOWNS,
      describe: durationOrNone,
      value: countdown,
      onChange: (countdown) => draft.change({ countdown }),
    }),
    !rated && seedField.view(room),
  ];
  // A seed that applies must not be hidden from the host.
  const onmount = (/** @type {HTMLDetailsElement} */ details) =>
    details.toggleAttribute("open", Boolean(seed));
  return h(
    "details",
    { onmount },
    h("summary", null, t("settings.more")),
    h("div", { class: "stack" }, fields),
  );
}

/** @param {RoomContext} ctx @param {Room} room @param {SettingsDraft} draft @param {SeedField} seedField */
export function settingsForm({ connection }, room, draft, seedField) {
  const { variant, time_limit, grade, undo, spectators, rated } = draft.of(room);
  /** @type {<Option>(options: readonly Option[], unrated: Option) => Option[]} */
  const allowed = (options, unrated) => options.filter((option) => !rated || option !== unrated);
  const game = selectField({
    label: t("settings.game"),
    options: connection.variants.map(({ id }) => id),
    describe: (id) => gameName(connection.variant(id)),
    value: variant,
    onChange: (variant) => draft.change({ variant }),
  });
  const timeLimit = selectField({
    label: t("settings.timeLimit"),
    options: allowed(TIME_LIMITS, null),
    describe: durationOrNone,
    value: time_limit,
    onChange: (time_limit) => draft.change({ time_limit }),
  });
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, game, timeLimit),
    !room.solo &&
      switchField({
        label: t("settings.rated"),
        detail: t("settings.rated.detail"),
        value: rated,
        onChange: (rated) => draft.change({ rated }),
      }),
    gradeField({
      // A known deal has no grade, and choosing a grade gives that deal up.
      value: room.deal === "known" && !draft.givesUpSeed() ? null : grade,
      detail: dealMeaning(room),
      onChange: (grade) => draft.change({ grade, seed: null }),
    }),
    choiceField({
      name: "undo",
      label: t("settings.undo"),
      options: allowed(UNDO_RULES, "free"),
      describe: (undo) => t(`settings.undo.${undo}`),
      value: undo,
      detail: t(`settings.undo.${undo}.detail`),
      onChange: (undo) => draft.change({ undo }),
    }),
    choiceField({
      name: "spectators",
      label: t("settings.spectators"),
      options: allowed(SPECTATOR_RULES, "live"),
      describe: (spectators) => t(`settings.spectators.${spectators}`),
      value: spectators,
      detail: spectatorsMeaning(room, spectators),
      onChange: (spectators) => draft.change({ spectators }),
    }),
    moreSettings(room, draft, seedField),
  );
}
