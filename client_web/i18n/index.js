/**
 * Every text that a player reads, by key.
 *
 *   t("lobby.waitingForMany", { count: 3 })                     "Waiting for 3 players."
 *   rich("menu.commitment", { hash: h("code", null, hash) })    a sentence with an element in it
 *
 * tsc checks each key, and that each of its parameters is given.
 */

import { language, languages, messages } from "./en.js";

export { language, languages };

/** One text, or one for each plural category of its `count`. @typedef {string | Forms} Message */
/** @typedef {Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }} Forms */
/** @typedef {keyof typeof messages} Key */

/**
 * @template Text
 * @typedef {Text extends `${string}{${infer Name}}${infer Rest}` ? Name | Placeholders<Rest> : never} Placeholders
 */
/**
 * @template Text
 * @typedef {Text extends `${string}</${infer Name}>${infer Rest}` ? Name | Tags<Rest> : never} Tags
 */
/**
 * @template Entry
 * @typedef {Entry extends string ? Placeholders<Entry> : "count" | Placeholders<Entry[keyof Entry]>} ParamNames
 */
/**
 * @template {Key} K
 * @typedef {[ParamNames<(typeof messages)[K]>] extends [never] ? []
 *   : [params: Record<ParamNames<(typeof messages)[K]>, string | number>]} Params
 */

/** @type {Record<string, Message>} */
const catalogue = messages;
const numbers = new Intl.NumberFormat(language.locale);
const percents = new Intl.NumberFormat(language.locale, { style: "percent" });
const cardinals = new Intl.PluralRules(language.locale);
const ordinals = new Intl.PluralRules(language.locale, { type: "ordinal" });

const PLACEHOLDER = /\{(\w+)\}/;
const TAGGED = /<(\w+)>(.*?)<\/\1>/;

/** @param {Message} message @param {unknown} count @param {Intl.PluralRules} rules */
const formFor = (message, count, rules = cardinals) =>
  typeof message === "string" ? message : (message[rules.select(Number(count))] ?? message.other);

/** The text's pieces, with values in the place of its placeholders. @param {string} text @param {any} params */
const fill = (text, params) =>
  text.split(PLACEHOLDER).map((piece, index) => {
    const value = index % 2 ? params[piece] : piece;
    return typeof value === "number" ? numbers.format(value) : value;
  });

/**
 * Numbers are written the way that the language writes them.
 * @template {Key} K @param {K} key @param {Params<K>} args
 * @returns {string}
 */
export const t = (key, ...args) => lookUp(key, args[0]) ?? key;

/**
 * For a key that comes from the server, which may be newer than this catalogue.
 * @param {string} key @param {Record<string, unknown>} [params]
 */
export const lookUp = (key, params = {}) =>
  Object.hasOwn(catalogue, key) ? fill(formFor(catalogue[key], params.count), params).join("") : undefined;

/**
 * Like `t`, but gives children for `h`. A parameter may be an element, and `<em>words</em>` in the text is
 * passed to the parameter `em`, a function that wraps them.
 * @template {Key} K
 * @param {K} key
 * @param {Record<ParamNames<(typeof messages)[K]>, unknown>
 *   & Record<Tags<(typeof messages)[K]>, (words: any[]) => unknown>} params
 * @returns {any[]}
 */
export function rich(key, params) {
  const values = /** @type {Record<string, any>} */ (params);
  // Splitting gives plain text, a tag's name and the words inside it, over and over.
  return formFor(catalogue[key], values.count)
    .split(TAGGED)
    .flatMap((piece, index, pieces) => {
      if (index % 3 === 0) return fill(piece, values);
      return index % 3 === 1 ? [values[piece](fill(pieces[index + 1], values))] : [];
    });
}

/** "1st", "22nd". @param {number} place */
export const ordinal = (place) =>
  fill(formFor(messages["format.ordinal"], place, ordinals), { count: place }).join("");

/** @param {number} number */
export const formatNumber = (number) => numbers.format(number);

/** "62%". @param {number} share from 0 to 1 */
export const formatPercent = (share) => percents.format(share);

/** @param {number | string} date @param {Intl.DateTimeFormatOptions} options */
export const formatDate = (date, options) => new Date(date).toLocaleString(language.locale, options);

/** "Ada, Bo and Cy". @param {string[]} items */
export const formatList = (items) => new Intl.ListFormat(language.locale).format(items);

/** "3:07" or "1:02:03". @param {number} ms */
export function formatClock(ms) {
  const seconds = Math.floor(Math.max(0, ms) / 1000);
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => formatNumber(part).padStart(2, formatNumber(0));
  return [...(hours ? [formatNumber(hours), pad(minutes)] : [formatNumber(minutes)]), pad(seconds % 60)].join(
    ":",
  );
}

/** A result, to the tenth: "3:07.4". @param {number} ms */
export const formatTime = (ms) =>
  t("format.time", { clock: formatClock(ms), tenths: Math.floor(ms / 100) % 10 });

/** "10 minutes", "45 seconds". @param {number} seconds */
export const formatDuration = (seconds) =>
  seconds % 60 ? t("format.seconds", { count: seconds }) : t("format.minutes", { count: seconds / 60 });

/**
 * Labels that each stand alone, on one line: "Big Forty · Race 2". False ones are left out.
 * @param {...(string | 0 | false | null | undefined)} labels
 */
export const facts = (...labels) => labels.filter(Boolean).join(t("format.separator"));

/** Keeps a name's writing direction from reordering the sentence around it. @param {string} name */
export const isolate = (name) => `\u2068${name}\u2069`;

/** A game that this catalogue does not know goes by the server's name for it. @param {{ id: string, name: string }} variant */
export const gameName = ({ id, name }) => lookUp(`game.${id}`) ?? name;
