/** The owner's settings of a club: its name, approval of new members, and its webhook. */

import { t } from "../../i18n/index.js";
import { button } from "../../ui/buttons.js";
import { toast } from "../../ui/dialog.js";
import { switchField } from "../../ui/fields.js";
import { h } from "../../ui/render.js";
import { carryOut, inputField, openForm, titleField } from "../../ui/requests.js";
import { momentText } from "../tournaments/words.js";

/** @import { ClubUpdate, WebhookStatus } from "../../net/protocol.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** @param {WebhookStatus} webhook */
function outcome({ failure, sent_at }) {
  if (failure === "unreachable" || failure === "not_allowed") return t(`webhook.${failure}`);
  if (failure) return t("webhook.refused", { status: failure });
  return sent_at ? t("webhook.sent", { time: momentText(sent_at, "short") }) : t("webhook.unused");
}

/** @param {PageContext} ctx @param {string} code @param {WebhookStatus} webhook */
function webhookInUse(ctx, code, webhook) {
  const test = async () =>
    (await carryOut(ctx, { type: "test_webhook", code })) && toast(t("webhook.testing"));
  const remove = () => carryOut(ctx, { type: "set_webhook", code, url: null });
  return h(
    "div",
    { class: "field" },
    t("webhook.to", { origin: webhook.origin }),
    h("small", { class: webhook.failure ? "problem" : "detail", role: "status" }, outcome(webhook)),
    h(
      "div",
      { class: "row" },
      button(t("webhook.test"), test, { kind: "small" }),
      button(t("webhook.remove"), remove, { kind: "quiet small" }),
    ),
  );
}

/** @param {PageContext} ctx @param {() => ClubUpdate} latest @returns {import("../../ui/dialog.js").Dialog} to redraw as the club changes */
export function openClubSettings(ctx, latest) {
  const { connection, signal } = ctx;
  const { code, name } = latest().club;
  let { approval } = latest().club;

  function fields() {
    const { webhook } = latest().you;
    return [
      titleField(t("clubs.create.label"), name),
      switchField({
        label: t("club.approval"),
        detail: t("club.approval.detail"),
        value: approval,
        onChange(value) {
          approval = value;
          dialog.redraw();
        },
      }),
      webhook
        ? webhookInUse(ctx, code, webhook)
        : inputField(
            t("webhook.address"),
            { name: "url", inputmode: "url", maxlength: 500, spellcheck: "false" },
            t("webhook.detail"),
          ),
    ];
  }

  /** @param {Record<string, string>} values */
  async function save({ name, url }) {
    if (url?.trim()) await connection.request({ type: "set_webhook", code, url }, { signal });
    await connection.request({ type: "configure_club", code, name, approval }, { signal });
  }

  const dialog = openForm({ title: t("club.settings"), action: t("rename.save"), signal }, fields, save);
  return dialog;
}
