/** The server makes names up in English, such as "Brisk Otter" and "Sharp bot (2)". Each viewer reads them in their own language. */

import { language, lookUp, t } from "./index.js";

const TWO_WORDS = /^([A-Z][a-z]+) ([A-Za-z]+)( \(\d+\))?$/;
/** What a player has typed, and must get back as it was. */
const VERBATIM = ["text", "seed"];

/** @param {string} first @param {string} second */
function translated(first, second) {
  if (second === "bot") return lookUp(`name.bot.${first}`);
  if (first === "Former" && second === "player") return t("name.former");
  const [mood, animal] = [lookUp(`name.mood.${first}`), lookUp(`name.animal.${second}`)];
  return mood && animal && t("name.guest", { mood, animal });
}

/** @param {string} key @param {unknown} value */
function reviver(key, value) {
  const found = typeof value === "string" && !VERBATIM.includes(key) && TWO_WORDS.exec(value);
  const name = found && translated(found[1], found[2]);
  return found && name ? name + (found[3] ?? "") : value;
}

/** Reads the server's JSON, with those names translated wherever they stand. @param {string} json @returns {any} */
export function parseWithNames(json) {
  const plain = JSON.parse(json);
  // These are kept: the name that the player has chosen, and their data.
  const isKept = plain.named || plain.type === "renamed" || plain.type === "export";
  return language.tag === "en" || isKept ? plain : JSON.parse(json, reviver);
}
