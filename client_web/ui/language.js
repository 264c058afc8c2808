/** The player's choice of language. The server builds the pages for each, and reads the choice from a cookie. */

import { language, languages, t } from "../i18n/index.js";
import { BASE, withBase } from "../lib/site.js";
import { storage } from "../lib/storage.js";
import { toast } from "./dialog.js";
import { selectField } from "./fields.js";

const KEY = "impatience.language";
const YEAR_SECONDS = 365 * 86_400;
const PATIENCE_MS = 3000;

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

/**
 * It takes a reload, which loses nothing so long as the server is there: the seat is taken again, and unsent moves are in the outbox.
 * @param {string} tag
 */
async function choose(tag) {
  const answer = await fetch(withBase("/healthz"), { signal: AbortSignal.timeout(PATIENCE_MS) }).catch(
    () => null,
  );
  if (!answer?.ok) return toast(t("connection.unreachable"));
  storage.set(KEY, tag || null);
  setCookie(tag);
  if (tag !== language.tag) location.reload();
}

/** @param {() => void} redraw */
export const languageField = (redraw) =>
  selectField({
    label: t("prefs.language"),
    options: ["", ...languages.map(({ tag }) => tag)],
    describe: (wanted) => languages.find(({ tag }) => tag === wanted)?.name ?? t("prefs.language.auto"),
    value: storage.get(KEY) ? language.tag : "",
    detail: t("prefs.language.detail"),
    onChange: (tag) => choose(tag).then(redraw),
  });
