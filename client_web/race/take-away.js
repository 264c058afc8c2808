/** Results to take elsewhere: as text for a chat, and as a file for a spreadsheet. */

import { formatNumber, isolate, t } from "../i18n/index.js";
import { linkButton } from "../ui/buttons.js";
import { h } from "../ui/render.js";
import { copyButton } from "../ui/share.js";

/**
 * @param {{ title: string, lines: { place: number, name: string, result: string }[], url?: string }} results
 * @param {string} csv the file's path
 */
export function takeAway({ title, lines, url }, csv) {
  const places = lines.map(({ place, name, result }) =>
    t("takeAway.line", { place: formatNumber(place), name: isolate(name), result }),
  );
  return h(
    "div",
    { class: "row" },
    copyButton(t("takeAway.copy"), [title, ...places, url ?? ""].join("\n").trim(), "small"),
    linkButton(t("takeAway.csv"), csv, { kind: "small", icon: "download", download: true }),
  );
}
