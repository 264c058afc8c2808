/** The form for a new tournament. */

import { formatNumber, t } from "../../i18n/index.js";
import { settingFields } from "../../race/setting-fields.js";
import { durationOrNone, gradeField } from "../../race/settings.js";
import { usualVariant } from "../../race/usual-game.js";
import { selectField, switchField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { inputField, openForm, titleField } from "../../ui/requests.js";
import { localInput, ownZone } from "./words.js";

/** @import { Settings } from "../../net/protocol.js" */

const ROUNDS = Array.from({ length: 12 }, (_, index) => index + 1);
const FINALS = [null, 2, 3, 4, 6, 8, 16, 32];
const INTERVALS = [10, 30, 60, 120, 300, 600];

/** @param {import("../../ui/page.js").PageContext} ctx @param {string} [club] whose it is to be */
export function openPlanner({ connection, navigate, signal }, club) {
  const game = usualVariant(connection.variants);
  const plan = {
    variant: game.id,
    rounds: 3,
    final: /** @type {number | null} */ (null),
    starts_at: /** @type {number | null} */ (null),
    weekly: false,
    interval: 30,
    time_limit: /** @type {number | null} */ (game.time_limit),
    grade: /** @type {Settings["grade"]} */ ("contest"),
    undo: /** @type {Settings["undo"]} */ ("safe"),
    spectators: /** @type {Settings["spectators"]} */ ("fair"),
    rated: true,
  };

  /** @param {Partial<typeof plan>} changes */
  function change(changes) {
    const usualLimit = connection.variant(changes.variant ?? plan.variant).time_limit;
    Object.assign(plan, changes.variant && { time_limit: usualLimit }, changes);
    if (plan.rated) {
      plan.time_limit ??= usualLimit;
      if (plan.undo === "free") plan.undo = "safe";
      if (plan.spectators === "live") plan.spectators = "fair";
    }
    dialog.redraw();
  }

  const shape = () => [
    selectField({
      label: t("planner.rounds"),
      options: ROUNDS,
      describe: formatNumber,
      value: plan.rounds,
      onChange: (rounds) => change({ rounds }),
    }),
    selectField({
      label: t("round.final"),
      options: FINALS,
      describe: (count) => (count ? t("planner.final", { count }) : t("planner.noFinal")),
      value: plan.final,
      onChange: (final) => change({ final }),
    }),
  ];

  const timing = () => [
    inputField(
      t("planner.start"),
      {
        type: "datetime-local",
        min: localInput(connection.now()),
        onchange: ({ target }) =>
          change({ starts_at: target.value ? new Date(target.value).getTime() : null }),
      },
      t("planner.start.detail"),
    ),
    club &&
      plan.starts_at !== null &&
      switchField({
        label: t("planner.weekly"),
        value: plan.weekly,
        onChange: (weekly) => change({ weekly }),
      }),
  ];

  function fields() {
    const common = settingFields(connection, plan, change);
    const interval = selectField({
      label: t("planner.interval"),
      options: INTERVALS,
      describe: durationOrNone,
      value: plan.interval,
      onChange: (interval) => change({ interval }),
    });
    const more = [
      h("div", { class: "pair" }, common.timeLimit, interval),
      common.rated,
      gradeField({
        value: plan.grade,
        detail: t(`settings.grade.${plan.grade}.detail`),
        onChange: (grade) => change({ grade }),
      }),
      common.undo,
      common.spectators,
    ];
    return [
      titleField(t("planner.name")),
      common.game,
      h("div", { class: "pair" }, shape()),
      timing(),
      h("details", null, h("summary", null, t("settings.more")), h("div", { class: "stack" }, more)),
    ];
  }

  /** @param {Record<string, string>} values */
  async function create({ name }) {
    const weekly = plan.weekly && plan.starts_at !== null;
    const { code } = await connection.request(
      { type: "create_tournament", ...plan, name, club, weekly, zone: weekly ? ownZone() : undefined },
      { signal },
    );
    navigate(`/t/${code}`);
  }

  const dialog = openForm({ title: t("planner.title"), action: t("planner.create"), signal }, fields, create);
}
