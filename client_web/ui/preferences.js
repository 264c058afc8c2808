/** The preferences dialog. */

import { t } from "../i18n/index.js";
import { openDialog } from "./dialog.js";
import { choiceField, switchField } from "./fields.js";
import { languageField } from "./language.js";
import { prefs, THEMES } from "./prefs.js";

/** @param {Exclude<keyof import("./prefs.js").Prefs, "theme">} name @param {string} [detail] */
const toggle = (name, detail) =>
  switchField({
    label: t(`prefs.${name}`),
    detail,
    value: prefs.get(name),
    onChange: (on) => prefs.set(name, on),
  });

/** @param {import("./dialog.js").Dialog} dialog */
const content = ({ redraw }) => [
  languageField(redraw),
  choiceField({
    name: "theme",
    label: t("prefs.theme"),
    options: THEMES,
    describe: (theme) => t(`prefs.theme.${theme}`),
    value: prefs.get("theme"),
    onChange: (theme) => prefs.set("theme", theme),
  }),
  toggle("fourColour", t("prefs.fourColour.detail")),
  toggle("autoPlay", t("prefs.autoPlay.detail")),
  toggle("sound"),
  toggle("chatMuted", t("prefs.chatMuted.detail")),
];

export function openPreferences() {
  const { redraw, closed } = openDialog(t("prefs.title"), content);
  prefs.subscribe(redraw, closed);
}
