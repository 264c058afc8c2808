/** The table's buttons. Those that the room never allows are left out. */

import { h, svg } from "../legacy/dom.js";

const TOOLS = {
  undo: ["Undo", "U", "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10"],
  restart: ["Restart", "R", "M4.5 13A7.6 7.6 0 1 0 6.5 7M5.5 3v4.5H10"],
  hint: ["Hint", "H", "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8zm.5 3.5h4"],
  autoPlay: ["Auto-play", "A", "M13 3 5 13.5h6L10.5 21 19 10h-6.5z"],
  waste: ["Waste", "V", "M11 5h8a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1h-8zM7.5 6v12M4 7.5v9"],
  keys: ["Keys", "?", "M3 6.5h18v11H3zM7 10h.1m3.2 0h.1m3.2 0h.1m3.2 0h.1M8 14h8"],
  rules: ["Rules", "", "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m6.5-2.3c.2-3 5-3 5 0 0 2-2.5 1.8-2.5 3.8m0 3v.1"],
};

/** @typedef {keyof typeof TOOLS} Tool */

/** @param {Partial<Record<Tool, (() => void) | false>>} actions */
export function createToolbar(actions) {
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  for (const [tool, [label, key, path]] of Object.entries(TOOLS)) {
    const onclick = actions[/** @type {Tool} */ (tool)];
    if (!onclick) continue;
    const button = h(
      "button",
      {
        type: "button",
        class: "table-tool",
        "data-tool": tool,
        title: key ? `${label} (${key})` : label,
        "aria-keyshortcuts": key || null,
        onclick,
      },
      svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path })),
      h("span", null, label),
    );
    buttons.set(tool, button);
  }

  return {
    element: h("div", { class: "table-tools", role: "group", "aria-label": "Table" }, [...buttons.values()]),
    /** Not `disabled`, which would drop the keyboard's focus. @param {Tool} tool @param {boolean} enabled */
    enable: (tool, enabled) => buttons.get(tool)?.setAttribute("aria-disabled", `${!enabled}`),
    /** @param {Tool} tool @param {boolean} pressed */
    press: (tool, pressed) => buttons.get(tool)?.setAttribute("aria-pressed", `${pressed}`),
  };
}
