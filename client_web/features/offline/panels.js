/** The screens around an offline game: choosing one, its pause, and how it ended. */

import { packSize } from "../../games/cards.js";
import { facts, formatClock, formatTime, gameName, t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { choiceField, selectField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { GRADES } from "./deals.js";

/** @import { Grade, Stock } from "./deals.js" */
/** @import { OfflineGame } from "./game.js" */

/** @typedef {{ stock: Stock, grade: Grade }} Choice */

/** @param {OfflineGame} game */
const terms = ({ run }) => h("p", { class: "eyebrow" }, facts(gameName(run.variant), t("deal.known")));

/** @param {Stock[]} stocks @param {Choice} choice @param {(choice: Choice) => void} onChange @param {() => void} onPlay */
export const choicePanel = (stocks, { stock, grade }, onChange, onPlay) =>
  h(
    "section",
    { key: "choice", class: "panel stack message offline-panel offline-choice" },
    h("h1", null, t("home.offline")),
    h("p", { class: "muted" }, t("offline.text")),
    selectField({
      label: t("settings.game"),
      options: stocks.map(({ variant }) => variant.id),
      describe: (id) => gameName((stocks.find(({ variant }) => variant.id === id) ?? stock).variant),
      value: stock.variant.id,
      onChange: (id) => onChange({ stock: stocks.find(({ variant }) => variant.id === id) ?? stock, grade }),
    }),
    choiceField({
      name: "grade",
      label: t("settings.deal"),
      options: GRADES,
      describe: (each) => t(`settings.grade.${each}`),
      value: grade,
      onChange: (each) => onChange({ stock, grade: each }),
    }),
    button(t("home.choose.play"), onPlay, { kind: "primary large", icon: "play" }),
  );

/** @param {OfflineGame} game @param {() => void} onResume @param {() => void} onFinish */
export const pausePanel = (game, onResume, onFinish) =>
  h(
    "section",
    { key: "pause", class: "panel stack message offline-panel" },
    terms(game),
    h("h1", null, t("pause.title")),
    h("p", { class: "offline-clock" }, formatClock(game.playedMs)),
    h("p", { class: "muted" }, t("pause.text")),
    button(t("pause.resume"), onResume, { kind: "primary large", icon: "play", "aria-keyshortcuts": "P" }),
    button(t("race.finish"), onFinish, { kind: "quiet", icon: "flag" }),
  );

/** @param {OfflineGame} game @param {() => void} onNewDeal @param {() => void} onSameDeal */
export function resultPanel(game, onNewDeal, onSameDeal) {
  const { won, best, variant } = game.run;
  const total = packSize(variant);
  return h(
    "section",
    { key: "result", class: "panel stack message offline-panel" },
    terms(game),
    h("h1", null, t(won ? "verdict.youWon" : "verdict.gameOver")),
    h(
      "p",
      { class: "muted" },
      won
        ? t("verdict.you.all", { total, time: formatTime(game.playedMs) })
        : t("verdict.you.some", { home: best, total }),
    ),
    button(t("results.newDeal"), onNewDeal, { kind: "primary large", icon: "play" }),
    button(t("results.sameDeal"), onSameDeal, { icon: "repeat" }),
  );
}
