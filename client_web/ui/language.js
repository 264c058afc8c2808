/** The player's choice of language. The server builds the pages for each, and reads the choice from a cookie. */

import { language, languages, t } from "../i18n/index.js";
import { BASE } from "../lib/site.js";
import { storage } from "../lib/storage.js";
import { selectField } from "./fields.js";

const KEY = "impatience.language";
const YEAR_SECONDS = 365 * 86_400;

/** Safari keeps a script's cookie for a week at most, so every visit sets it again. */
export function keepLanguage() {
  const tag = storage.get(KEY);
  if (tag) setCookie(tag);
}

/** @param {string} tag empty for none */
function setCookie(tag) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS
  document.cookie = `impatience-language=${tag}; Path=${BASE || "/"}; Max-Age=${tag ? YEAR_SECONDS : 0}; SameSite=Lax`;
}

/** A reload loses nothing: the seat is taken again, and unsent moves are in the outbox. @param {string} tag */
function choose(tag) {
  storage.set(KEY, tag || null);
  setCookie(tag);
  if (tag !== language.tag) location.reload();
}

export const languageField = () =>
  selectField({
    label: t("prefs.language"),
    options: ["", ...languages.map(({ tag }) => tag)],
    describe: (wanted) => languages.find(({ tag }) => tag === wanted)?.name ?? t("prefs.language.auto"),
    value: storage.get(KEY) ? language.tag : "",
    detail: t("prefs.language.detail"),
    onChange: choose,
  });
