/** The table's buttons. */

import { t } from "../i18n/index.js";
import { icon } from "../ui/buttons.js";
import { h } from "../ui/render.js";

const TOOLS = /** @type {const} */ ([
  { name: "undo", picture: "undo", key: "u" },
  { name: "restart", picture: "restart", key: "r" },
  { name: "hint", picture: "bulb", key: "h" },
  { name: "autoPlay", picture: "bolt", key: "a" },
  { name: "waste", picture: "cards", key: "v" },
  { name: "keys", picture: "keyboard", key: "?" },
  { name: "rules", picture: "help", key: null },
]);

/** @typedef {(typeof TOOLS)[number]["name"]} Tool */
/** What each tool does. One that the room never allows is left out. @typedef {Partial<Record<Tool, () => void>>} Commands */

/** The same commands, by the key that gives each. @param {Commands} commands */
export const byKey = (commands) =>
  Object.fromEntries(TOOLS.flatMap(({ name, key }) => (key ? [[key, commands[name]]] : [])));

/**
 * @param {Commands} commands
 * @param {{ enabled: Partial<Record<Tool, boolean>>, autoPlay: boolean }} state a tool is enabled unless this says not
 */
export function toolbar(commands, { enabled, autoPlay }) {
  const buttons = TOOLS.filter(({ name }) => commands[name]).map(({ name, picture, key }) => {
    const tool = t(`tool.${name}`);
    return h(
      "button",
      {
        type: "button",
        class: "table-tool",
        "data-tool": name,
        title: key ? t("tool.withKey", { tool, key: key.toUpperCase() }) : tool,
        "aria-keyshortcuts": key?.toUpperCase(),
        // Not `disabled`, which would drop the keyboard's focus.
        "aria-disabled": enabled[name] === false,
        "aria-pressed": name === "autoPlay" ? autoPlay : null,
        onclick: commands[name],
      },
      icon(picture),
      h("span", null, tool),
    );
  });
  return h("div", { class: "table-tools", role: "group", "aria-label": t("table.tools") }, buttons);
}
