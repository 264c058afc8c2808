/** The form in which the host sets up the next race. */

import { rulesOf } from "../../games/families.js";
import { t } from "../../i18n/index.js";
import { settingFields } from "../../race/setting-fields.js";
import { dealMeaning, durationOrNone, gradeField, lockSwitch } from "../../race/settings.js";
import { selectField, switchField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { RoomContext } from "../../race/screens.js" */
/** @import { SettingsDraft } from "../../race/settings.js" */
/** @import { SeedField } from "./seed-field.js" */

const COUNTDOWNS = [0, 3, 5, 10, 30];

/** @param {Room} room @param {SettingsDraft} draft @param {import("../../ui/render.js").Child} seedField */
function moreSettings(room, draft, seedField) {
  const { listed, countdown, seed, rated } = draft.of(room);
  const fields = [
    !room.patron &&
      switchField({
        label: t("settings.list"),
        detail: t("settings.list.detail"),
        value: listed,
        onChange: (listed) => draft.change({ listed }),
      }),
    !room.patron && lockSwitch(draft, room),
    selectField({
      label: t("settings.countdown"),
      options: COUNTDOWNS,
      describe: durationOrNone,
      value: countdown,
      onChange: (countdown) => draft.change({ countdown }),
    }),
    !rated && seedField,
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
  const values = draft.of(room);
  const fields = settingFields(connection, values, draft.change, room.deal === "known");
  return h(
    "div",
    { class: "stack" },
    h("div", { class: "pair" }, fields.game, fields.timeLimit),
    !room.solo && fields.rated,
    gradeField({
      // A known deal has no grade, and choosing a grade gives that deal up.
      value: room.deal === "known" && !draft.givesUpSeed() ? null : values.grade,
      detail: dealMeaning(room),
      onChange: (grade) => draft.change({ grade, seed: null }),
    }),
    fields.undo,
    fields.spectators,
    moreSettings(
      room,
      draft,
      seedField.view(room, rulesOf(connection.variant(values.variant)).hasNumberedDeals),
    ),
  );
}
