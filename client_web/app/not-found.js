/** The page for an address that no route matches. */

import { t } from "../i18n/index.js";
import { linkButton } from "../ui/buttons.js";
import { showMessage } from "../ui/page.js";

/** @param {HTMLElement} root */
export function mount(root) {
  showMessage(
    root,
    t("notFound.title"),
    t("notFound.text"),
    linkButton(t("common.home"), "/", { kind: "primary" }),
  );
}
