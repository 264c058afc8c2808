// @ts-nocheck
/** The preferences dialog, and the theme that it chooses. */

import { prefs } from "../ui/prefs.js";
import { openDialog } from "./dialog.js";
import { choiceField, switchField } from "./fields.js";

const SWITCHES = /** @type {const} */ ([
  ["fourColour", "Four-colour cards", "Each suit has a colour of its own."],
  ["autoPlay", "Auto-play", "Sends cards home when that cannot hurt."],
  ["sound", "Sounds", ""],
  ["chatMuted", "Mute chat", "Hides what others say."],
]);

export function followTheme() {
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    const page = document.documentElement;
    const theme = prefs.get("theme");
    page.dataset.theme = theme === "auto" ? (dark.matches ? "dark" : "light") : theme;
    const felt = getComputedStyle(page).getPropertyValue("--felt");
    document.querySelector("meta[name=theme-color]")?.setAttribute("content", felt);
  };
  dark.addEventListener("change", apply);
  prefs.subscribe(apply);
}

export function openPreferences() {
  const theme = choiceField("Theme", { auto: "Automatic", light: "Light", dark: "Dark" }, (value) =>
    prefs.set("theme", value),
  );
  theme.set(prefs.get("theme"));
  const switches = SWITCHES.map(([name, label, detail]) => {
    const field = switchField(label, (on) => prefs.set(name, on), detail);
    field.set(prefs.get(name));
    return field.element;
  });
  openDialog("Preferences", [theme.element, ...switches]);
}
