/** A room's settings, as everyone sees them, and the changes that its host has asked for. */

import { hasStock } from "../games/cards.js";
import { formatDuration, gameName, t } from "../i18n/index.js";
import { choiceField, switchField } from "../ui/fields.js";
import { h } from "../ui/render.js";
import { dealLabel, GRADES } from "./labels.js";

/** @import { Room, Settings, Variant } from "../net/protocol.js" */
/** @import { Child } from "../ui/render.js" */
/** @import { RoomContext } from "./screens.js" */

/** @typedef {Partial<Settings & { variant: string }>} Changes */
/** @typedef {ReturnType<typeof createSettingsDraft>} SettingsDraft */

/**
 * Holds each change until the server has answered it, so that a control does not jump back in the meantime.
 * @param {RoomContext} ctx @param {() => void} redraw
 */
export function createSettingsDraft({ command }, redraw) {
  /** @type {Set<Changes>} */
  const pending = new Set();
  return {
    /** @param {Room} room @returns {Settings & { variant: string }} */
    of: ({ settings, variant }) => Object.assign({ ...settings, variant }, ...pending),
    givesUpSeed: () => [...pending].some(({ seed }) => seed === null),
    /** @param {Changes} changes */
    async change(changes) {
      pending.add(changes);
      redraw();
      await command({ type: "configure", ...changes });
      pending.delete(changes);
      redraw();
    },
  };
}

/** @param {SettingsDraft} draft @param {Room} room */
export const lockSwitch = (draft, room) =>
  switchField({
    label: t("settings.lock"),
    detail: t("settings.lock.detail"),
    value: draft.of(room).locked,
    onChange: (locked) => draft.change({ locked }),
  });

/** @param {number | null} seconds */
export const durationOrNone = (seconds) => (seconds ? formatDuration(seconds) : t("settings.noTime"));

/** @param {Room} room */
export function dealMeaning({ deal, settings }) {
  if (deal === "known") return t(settings.seed ? "settings.deal.typed" : "settings.deal.again");
  return t(`settings.grade.${settings.grade}.detail`);
}

/** @param {{ value: Settings["grade"] | null, detail: string, onChange: (grade: Settings["grade"]) => void }} field */
export const gradeField = (field) =>
  choiceField({
    name: "grade",
    label: t("settings.deal"),
    options: GRADES,
    describe: (grade) => t(`settings.grade.${grade}`),
    ...field,
  });

/** @param {Variant} variant @param {Settings["undo"]} rule */
export const undoMeaning = (variant, rule) =>
  t(rule === "safe" && !hasStock(variant) ? "settings.undo.nothingHidden" : `settings.undo.${rule}.detail`);

/** No view can hide the cards of a deal that anyone can look up, or of a game that shows them all.
 * @param {Variant} variant @param {Settings["spectators"]} rule @param {boolean} isKnownDeal
 */
export function spectatorsMeaning(variant, rule, isKnownDeal) {
  if (rule !== "off" && !hasStock(variant)) return t("settings.spectators.nothingHidden");
  return t(
    isKnownDeal && rule === "fair" ? "settings.spectators.knownDeal" : `settings.spectators.${rule}.detail`,
  );
}

/** @param {string} term @param {Child} value @param {string} [meaning] */
const entry = (term, value, meaning) =>
  h(
    "div",
    null,
    h("dt", null, term),
    h("dd", null, value, meaning && h("small", { class: "detail" }, meaning)),
  );

const gradeGuide = () =>
  h(
    "details",
    null,
    h("summary", null, t("settings.grades")),
    h(
      "dl",
      { class: "grade-guide" },
      GRADES.map((grade) => [
        h("dt", null, t(`settings.grade.${grade}`)),
        h("dd", null, t(`settings.grade.${grade}.detail`)),
      ]),
    ),
    h("p", { class: "detail" }, t("settings.grades.proved")),
  );

/** @param {RoomContext} ctx @param {Room} room */
function summary({ connection }, room) {
  const { time_limit, grade, seed, undo, spectators, listed, locked, rated } = room.settings;
  const variant = connection.variant(room.variant);
  return h(
    "dl",
    { class: "summary" },
    entry(t("settings.game"), gameName(variant)),
    rated && entry(t("rating.title"), t("settings.rated"), t("settings.rated.detail")),
    entry(t("settings.timeLimit"), durationOrNone(time_limit)),
    entry(
      t("settings.deal"),
      t(`settings.grade.${room.deal === "known" ? "known" : grade}`),
      dealMeaning(room),
    ),
    seed && entry(t("settings.seed"), h("bdi", { class: "seed" }, seed)),
    entry(t("settings.undo"), t(`settings.undo.${undo}`), undoMeaning(variant, undo)),
    entry(
      t("settings.spectators"),
      t(`settings.spectators.${spectators}`),
      spectatorsMeaning(variant, spectators, room.deal === "known"),
    ),
    entry(
      t("settings.room"),
      t(`settings.room.${listed ? "listed" : "unlisted"}.${locked ? "locked" : "open"}`),
    ),
  );
}

/** @param {RoomContext} ctx @param {Room} room @param {Child} [form] the host's, which takes the place of the summary */
export function settingsPanel(ctx, room, form) {
  const deal = h(
    "span",
    { class: ["badge", room.deal === "proved" && "good"], "data-deal": room.deal },
    room.deal === "finding" && h("span", { class: "spinner" }),
    dealLabel(room),
  );
  return h(
    "section",
    { class: "panel stack settings" },
    h("div", { class: "panel-head" }, h("h2", null, t("settings.title")), deal),
    form || summary(ctx, room),
    gradeGuide(),
  );
}
