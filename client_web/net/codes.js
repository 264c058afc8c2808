/**
 * Codes and links, as people type and paste them.
 * tests/cases/codes.jsonl holds this and the server's protocol/codes.py to the same answers.
 */

/** No vowels, so no words, and only one of each look-alike such as 5 and S. */
const ALPHABET = /^[2-9CDFGHJKMNPQRTVWXY]+$/;
/** A code's length says what it opens: a room, a view of one, a tournament, a club or a reserved seat. @type {Record<number, string>} */
const PAGE_BY_LENGTH = { 6: "r", 8: "w", 9: "t", 10: "l", 12: "r" };

/** With a Japanese keyboard, the dash key types the long vowel mark. */
const SEPARATORS = /[^\p{Letter}\p{Number}]|ー/gu;
const WORD = String.raw`[0-9A-Z]{6,}|[0-9A-Z]+(?:[\p{Dash}_.][0-9A-Z]+)*`;
const ID = "[0-9a-f]{16}";
/** The game, and the day or month, that can follow the address of a leaderboard. */
const BOARD = String.raw`(?:/\w+(?:-\w+)*){0,2}`;
const LINK_WITH_CODE = new RegExp(`/(r|w|l|t|overlay)/(${WORD})(?=(${BOARD}))`, "giu");
const LINK_WITHOUT_CODE = new RegExp(
  String.raw`/(?:(?:replay|players)/${ID}|(?:ghost|review)/${ID}/${ID}|(?:daily|rules|find|ladder)${BOARD})(?![\w-])`,
  "i",
);
const DEVICE_LINK = /\/link#[\w-]+\.[\w-]+/;
const DIGIT = /\p{Decimal_Number}/u;

/** Unicode keeps each script's digits together, from 0 to 9. @param {string} digit */
function asciiDigit(digit) {
  const point = digit.codePointAt(0) ?? 0;
  let steps = 0;
  while (DIGIT.test(String.fromCodePoint(point - steps - 1))) steps++;
  return `${steps % 10}`;
}

/** Unlike decodeURIComponent, it gets past an escape that was cut short. @param {string} escapes */
const unescaped = (escapes) =>
  new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => Number.parseInt(hex, 16)));

/** Without what keyboards, chat apps and address bars add. @param {string} text */
const plain = (text) =>
  text
    // An escaped space is inside a link, where a real one would end it.
    .replaceAll("%20", "-")
    .replace(/(?:%[0-9a-f]{2})+/gi, unescaped)
    .normalize("NFKC")
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(new RegExp(DIGIT, "gu"), asciiDigit);

/** @param {string} text */
const compact = (text) => text.replace(SEPARATORS, "").toUpperCase();

/** @param {string} code */
const isCode = (code) => code.length in PAGE_BY_LENGTH && ALPHABET.test(code);

/** All of a text, or the one word of it that is a code. @param {string} text */
function bareCode(text) {
  if (isCode(compact(text))) return compact(text);
  const words = new Set(text.match(new RegExp(WORD, "giu"))?.map(compact).filter(isCode));
  return words.size === 1 ? [...words][0] : null;
}

/** The path of the first link to one of our pages. @param {string} text */
function linkedPath(text) {
  for (const [, typedPage, word, board] of text.matchAll(LINK_WITH_CODE)) {
    const [page, code] = [typedPage.toLowerCase(), compact(word)];
    if (isCode(code)) return `/${page}/${code}${page === "l" ? board.toLowerCase() : ""}`;
  }
  return DEVICE_LINK.exec(text)?.[0] ?? LINK_WITHOUT_CODE.exec(text)?.[0].toLowerCase();
}

/** The path that a typed code or a pasted link leads to, or null if it is neither. @param {string} typed */
export function pathFor(typed) {
  const text = plain(typed);
  const code = bareCode(text);
  return linkedPath(text) ?? (code && `/${PAGE_BY_LENGTH[code.length]}/${code}`);
}

/** The code in a page's address, tidied. One that is merely mistyped is the server's to refuse. @param {string} part */
export function roomCode(part) {
  const text = plain(part);
  return bareCode(text) ?? /^[A-Z0-9]{4,16}$/.exec(compact(text))?.[0] ?? null;
}

/** A path without the punctuation that it picked up from the sentence around it. @param {string} path */
export const withoutSentenceEnd = (path) =>
  path.replace(/(?:%[0-9a-f]{2}|[^a-z0-9%])+$/i, (end) => (compact(plain(end)) ? end : "")) || "/";
