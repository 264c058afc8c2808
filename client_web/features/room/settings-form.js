/** The form in which the host sets up the next race. */

import { gameName, t } from "../../i18n/index.js";
import { dealMeaning, durationOrNone, lockSwitch } from "../../race/settings.js";
import { button } from "../../ui/buttons.js";
import { choiceField, selectField, switchField, textForm } from "../../ui/fields.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "../../race/screens.js" */
/** @import { SettingsDraft } from "../../race/settings.js" */

const GRADES = /** @type {const} */ (["easy", "medium", "hard", "any"]);
const UNDO_RULES = /** @type {const} */ (["free", "safe", "none"]);
const SPECTATOR_RULES = /** @type {const} */ (["live", "fair", "off"]);
const TIME_LIMITS = [...[2, 3, 5, 10, 15, 25, 40, 60, 90, 120].map((minutes) => minutes * 60), null];
const COUNTDOWNS = [0, 3, 5, 10, 30];
const LONGEST_SEED = 200;

/** @param {Room} room @param {SettingsDraft} draft */
function seedField(room, { change }) {
  const input = h("input", {
    class: "input",
    maxlength: LONGEST_SEED,
    "aria-label": t("settings.seed"),
    placeholder: t("settings.seed.placeholder"),
    autocomplete: "off",
    autocapitalize: "off",
  });
  const clear = () => change({ seed: null });
  return textForm(
    "field",
    (text) => change({ seed: text.trim() || null }),
    t("settings.seed"),
    h("div", { class: "joined" }, input, h("button", { class: "button" }, t("settings.seed.use"))),
    h("small", { class: "detail" }, t("settings.seed.detail")),
    room.deal === "known" && button(t("settings.seed.clear"), clear, { kind: "small", type: "reset" }),
  );
}

/** @param {Room} room @param {SettingsDraft} draft */
function moreSettings(room, draft) {
  const { listed, countdown } = draft.of(room);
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
    seedField(room, draft),
  ];
  return h("details", null, h("summary", null, t("settings.more")), h("div", { class: "stack" }, fields));
}

/** @param {RoomContext} ctx @param {Room} room @param {SettingsDraft} draft */
export function settingsForm({ connection }, room, draft) {
  const { variant, time_limit, grade, seed, undo, spectators } = draft.of(room);
  const game = selectField({
    label: t("settings.game"),
    options: connection.variants.map(({ id }) => id),
    describe: (id) => gameName(connection.variant(id)),
    value: variant,
    onChange: (variant) => draft.change({ variant }),
  });
  const timeLimit = selectField({
    label: t("settings.timeLimit"),
    options: TIME_LIMITS,
    describe: durationOrNone,
    value: time_limit,
    onChange: (time_limit) => draft.change({ time_limit }),
  });
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, game, timeLimit),
    choiceField({
      name: "grade",
      label: t("settings.deal"),
      options: GRADES,
      describe: (grade) => t(`settings.grade.${grade}`),
      // A typed seed has no grade, and choosing a grade gives the seed up.
      value: room.deal === "known" && seed !== null ? null : grade,
      detail: dealMeaning(room),
      onChange: (grade) => draft.change({ grade, seed: null }),
    }),
    choiceField({
      name: "undo",
      label: t("settings.undo"),
      options: UNDO_RULES,
      describe: (undo) => t(`settings.undo.${undo}`),
      value: undo,
      detail: t(`settings.undo.${undo}.detail`),
      onChange: (undo) => draft.change({ undo }),
    }),
    choiceField({
      name: "spectators",
      label: t("settings.spectators"),
      options: SPECTATOR_RULES,
      describe: (spectators) => t(`settings.spectators.${spectators}`),
      value: spectators,
      detail: t(`settings.spectators.${spectators}.detail`),
      onChange: (spectators) => draft.change({ spectators }),
    }),
    moreSettings(room, draft),
  );
}
