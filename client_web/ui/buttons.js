/** Buttons, and the line icons that they carry. */

import { h } from "./render.js";

/** @import { Props } from "./render.js" */

/** Each is drawn on a 24-unit grid. */
const ICONS = {
  bolt: "M13 3 5 13.5h6L10.5 21 19 10h-6.5z",
  book: "M12 6c-2-1.5-5-2-8-1.5v14c3-.5 6 0 8 1.5 2-1.5 5-2 8-1.5v-14c-3-.5-6 0-8 1.5v14",
  bot: "M7 8h10a3 3 0 0 1 3 3v5a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-5a3 3 0 0 1 3-3zm5 0V4M9 12.5v2m6-2v2",
  bulb: "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8zm.5 3.5h4",
  calendar: "M6 5h12a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zm-2 5h16M8.5 3v4m7-4v4",
  cards: "M11 5h8a1 1 0 0 1 1 1v12a1 1 0 0 1-1 1h-8zM7.5 6v12M4 7.5v9",
  chat: "M6 5h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2h-7l-4 3.5V17H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "m6 6 12 12M18 6 6 18",
  copy: "M10 9h9a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-9a1 1 0 0 1 1-1zM4 15V6a2 2 0 0 1 2-2h9",
  crown: "M5.5 18 4 8l4.5 4L12 6l3.5 6L20 8l-1.5 10z",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
  eye: "M2.5 12C7 4 17 4 21.5 12 17 20 7 20 2.5 12zm7 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  flag: "M6 21V4h12l-2.5 4.5L18 13H6",
  ghost: "M5 21V10a7 7 0 0 1 14 0v11l-3.5-2.5L12 21l-3.5-2.5zM9.5 9.5v2m5-2v2",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0m6.5-2.3c.2-3 5-3 5 0 0 2-2.5 1.8-2.5 3.8m0 3v.1",
  keyboard: "M3 6h18v12H3zm4 4h1m3.5 0h1m3.5 0h1m-9 4h8",
  leave: "M10 4H5v16h5m0-8h10m-4-4 4 4-4 4",
  menu: "M4 7h16M4 12h16M4 17h16",
  more: "M4 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0m7 0a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  next: "m9.5 5 7 7-7 7",
  pause: "M8.5 5v14m7-14v14",
  pencil: "m4 20 1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  people:
    "M5.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M3 20c0-7 12-7 12 0m1-15c3.5 1 3.5 5.5 0 6.5m2 3.5c2 1 3 3 3 5",
  person: "M8.5 8a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0M5.5 20c0-7 13-7 13 0",
  play: "M8 5v14l11-7z",
  previous: "m14.5 5-7 7 7 7",
  qr: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2.5v2.5H14zm6 3.5V20h-2.5",
  repeat: "M19.5 13A7.6 7.6 0 1 1 17.5 7M18.5 3v4.5H14",
  restart: "M4.5 13A7.6 7.6 0 1 0 6.5 7M5.5 3v4.5H10",
  send: "M12 19V5m-6 6 6-6 6 6",
  sliders:
    "M4 8h9m5 0h2M4 16h2m5 0h9M13 8a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0M6 16a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0",
  trophy:
    "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0zm0 2H4c0 3.5 1.5 5 4 5.5M16.5 6H20c0 3.5-1.5 5-4 5.5M12 14v6m-4 0h8",
  undo: "M8.5 5 4 9.5 8.5 14M4 9.5h10.5a5 5 0 0 1 0 10H10",
};

/** @typedef {keyof typeof ICONS} IconName */

/**
 * `kind` adds classes, such as "primary large". Anything else becomes an attribute.
 * @typedef {Props & { kind?: string, icon?: IconName }} ButtonOptions
 */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: ICONS[name] }));

/** @param {string} label @param {(event: MouseEvent) => unknown} onclick @param {ButtonOptions} [options] */
export const button = (label, onclick, { kind, icon: name, ...props } = {}) =>
  h(
    "button",
    { type: "button", class: ["button", kind], onclick, ...props },
    name && icon(name),
    h("span", null, label),
  );

/**
 * A button that shows only its icon.
 * @param {IconName} name @param {string} label @param {() => unknown} onclick @param {ButtonOptions} [options]
 */
export const iconButton = (name, label, onclick, { kind, ...props } = {}) =>
  h(
    "button",
    {
      type: "button",
      class: ["button quiet small square", kind],
      "aria-label": label,
      title: label,
      onclick,
      ...props,
    },
    icon(name),
  );

/** A link that looks like a button. @param {string} label @param {string} href @param {ButtonOptions} [options] */
export const linkButton = (label, href, { kind, icon: name, ...props } = {}) =>
  h("a", { class: ["button", kind], href, ...props }, name && icon(name), label);
