/** The dialog in which a player chooses the bot's level and the deal's grade. Each choice is kept as it is made. */

import { t } from "../../i18n/index.js";
import { BOT_LEVELS } from "../../race/labels.js";
import { choicesFor, rememberChoices } from "../../race/quick-play.js";
import { gradeField } from "../../race/settings.js";
import { button } from "../../ui/buttons.js";
import { openDialog } from "../../ui/dialog.js";
import { choiceField } from "../../ui/fields.js";

/** @import { Choices, Mode } from "../../race/quick-play.js" */

/** @param {Mode} mode @param {{ onChange: () => void, onPlay: () => void, signal: AbortSignal }} options */
export function openChoices(mode, { onChange, onPlay, signal }) {
  /** @param {Partial<Choices>} changes */
  function change(changes) {
    rememberChoices(mode, changes);
    dialog.redraw();
    onChange();
  }

  function play() {
    dialog.close();
    onPlay();
  }

  function content() {
    const { level, grade } = choicesFor(mode);
    return [
      mode === "bot" &&
        choiceField({
          name: "level",
          label: t("home.choose.level"),
          options: BOT_LEVELS,
          describe: (level) => t(`lobby.bot.${level}`),
          value: level,
          detail: t(`home.choose.level.${level}`),
          onChange: (level) => change({ level }),
        }),
      gradeField({
        value: grade,
        detail: t(`settings.grade.${grade}.detail`),
        onChange: (grade) => change({ grade }),
      }),
      button(t("home.choose.play"), play, { kind: "primary large", icon: "play" }),
    ];
  }

  const title = t(mode === "bot" ? "home.raceBot" : "home.playSolo");
  const dialog = openDialog(title, content, { kind: "choices-dialog", signal });
}
