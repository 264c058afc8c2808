/** A head-to-head record, from the viewer's side. */

import { facts, t } from "../../i18n/index.js";
import { useStyles } from "../../ui/loading.js";
import { h } from "../../ui/render.js";

useStyles(import.meta.resolve("./ratings.css"));

/** @import { Rival } from "../../net/protocol.js" */

/** "3 ahead · 1 level · 2 behind". @param {Rival} rival */
export const scoreText = ({ wins, draws, losses }) =>
  facts(
    t("score.ahead", { count: wins }),
    draws && t("score.level", { count: draws }),
    t("score.behind", { count: losses }),
  );

/** A bar in parts, each as long as its amount. Words beside it must say the same. @param {Record<string, number>} parts */
export const shareBar = (parts) =>
  h(
    "span",
    { class: "share-bar", "aria-hidden": true },
    Object.entries(parts).map(
      ([kind, amount]) => amount > 0 && h("span", { class: kind, style: { "--amount": amount } }),
    ),
  );

/** @param {Rival} rival */
export const scoreBar = ({ wins, draws, losses }) => shareBar({ ahead: wins, level: draws, behind: losses });
