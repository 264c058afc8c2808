/** The faces of the cards, drawn as SVG on a 100 × 140 card. The paper is left to CSS. */

import { RANK } from "../games/cards.js";

/**
 * `roomy` has a pip for each point. `compact` has a larger index and one large pip, for small cards. An `-edge`
 * look is for a card that shows only its left edge, `strip` for one that shows only its top, and `tight` for
 * one that shows only a sliver of it.
 * @typedef {"roomy" | "compact" | "roomy-edge" | "compact-edge" | "strip" | "tight"} Look
 */
/** @typedef {"two" | "four" | "paired"} Inks */

/** Strokes 20 high. They are drawn rather than typeset, so that every device shows the same index.
 * @type {Record<string, string>} */
const RANK_PATHS = {
  A: "M0 20 7 0l7 20M2.6 13.8h8.8",
  2: "M1 5C1-1.5 13-1.8 13 5.3 13 10.5 3 14 1 20h12.5",
  3: "M1.5 0h11L6 8c9.5-.7 9.5 12 .5 12-2.7 0-4.7-1-5.8-3.2",
  4: "M10.5 20V0L0 14.3h14.5",
  5: "M12.3 0H3L1.8 9C7 5.3 13.3 8 13.3 13.5 13.3 21 3.5 21.8.8 17",
  6: "M10.5 0C4.5 1 .8 6.5.8 13.700a6.3 6.3 0 0 0 12.6 0 6.3 6.3 0 0 0-12.6 0",
  7: "M.8 0h12.500L5 20",
  8: "M7 9.200A5.2 4.6 0 0 1 7 0a5.2 4.6 0 0 1 0 9.200A6.2 5.4 0 0 0 7 20 6.2 5.4 0 0 0 7 9.2",
  9: "M3.5 20c6-1 9.7-6.5 9.7-13.700a6.3 6.3 0 0 0-12.6 0 6.3 6.3 0 0 0 12.6 0",
  T: "M-.8 2.8 2.6 0v20M8.6 6a5.2 6 0 0 1 10.4 0v8a5.2 6 0 0 1-10.4 0z",
  J: "M5 0h6.500v14C11.5 22 1 22 .8 15",
  Q: "M0 8a7.5 8 0 0 1 15 0v4a7.5 8 0 0 1-15 0zm9 6.3 7 6.2",
  K: "M1.5 0v20M13 0 1.5 12.500M6 8l7.5 12",
};

/** Shapes 20 across, centred on the origin. @type {Record<string, string>} */
export const SUIT_PATHS = {
  S: "M0-10.500C3-6 9.5-2.8 9.5 2.200c0 5-6.3 5.8-8.5 2C1.2 7 2 9 3.8 10h-7.600C-2 9-1.2 7-1 4.200c-2.2 3.8-8.5 3-8.5-2C-9.5-2.8-3-6 0-10.500z",
  H: "M0 10C-3 5.3-10 1-10-4.200c0-6.3 8-7 10-1 2-6 10-5.3 10 1C10 1 3 5.3 0 10z",
  D: "M0-10.500Q3.7-4.7 8.4 0 3.7 4.7 0 10.5-3.7 4.7-8.4 0-3.7-4.7 0-10.500z",
  C: "M-2.4-1.600a4.7 4.7 0 1 1 4.8 0A4.7 4.7 0 1 1 .9 3.400Q1.1 8.4 3.8 10h-7.600Q-1.1 8.4-.9 3.400a4.7 4.7 0 1 1-1.5-5z",
};

const TWO_INKS = { S: "#1d2630", H: "#c1232d", D: "#c1232d", C: "#1d2630" };
/** Where piles alternate in colour, four inks come as a warm pair and a cold one. @type {Record<Inks, Record<string, string>>} */
const INKS = {
  two: TWO_INKS,
  four: { ...TWO_INKS, D: "#1760c4", C: "#14763c" },
  paired: { ...TWO_INKS, D: "#c95a00", C: "#174ea6" },
};

/** @param {boolean} fourColour @param {boolean} [alternates] @returns {Inks} */
export const inksFor = (fourColour, alternates) => (fourColour ? (alternates ? "paired" : "four") : "two");

const GOLD = "#dba53a";
const SKIN = "#fbe9cf";
const IVORY = "#fffaf0";

/** For two to ten: the heights, from 0 to 1, of the pips in each side column and in the middle one. */
const PIP_COLUMNS = [
  [[], [0, 1]],
  [[], [0, 0.5, 1]],
  [[0, 1], []],
  [[0, 1], [0.5]],
  [[0, 0.5, 1], []],
  [[0, 0.5, 1], [0.25]],
  [
    [0, 0.5, 1],
    [0.25, 0.75],
  ],
  [[0, 1 / 3, 2 / 3, 1], [0.5]],
  [
    [0, 1 / 3, 2 / 3, 1],
    [1 / 6, 5 / 6],
  ],
];

/** @param {string} path @param {string} fill */
const shape = (path, fill) => `<path d="${path}" fill="${fill}"/>`;

/** @param {string} path @param {string} ink @param {number} width */
const line = (path, ink, width) => `<path d="${path}" fill="none" stroke="${ink}" stroke-width="${width}"/>`;

/** @param {number} x @param {number} y @param {number} radius @param {string} fill */
const dot = (x, y, radius, fill) => `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size, upsideDown = false) =>
  `<path d="${SUIT_PATHS[suit]}" transform="translate(${x} ${y})scale(${(upsideDown ? -size : size) / 20})"/>`;

/** @param {string} ink */
const features = (ink) =>
  shape("M38 70h24v13a12 13.5 0 0 1-24 0z", SKIN) +
  dot(44.8, 80, 1.25, ink) +
  dot(55.2, 80, 1.25, ink) +
  line("M50 81.500v4h-1.5", "#c99a6b", 1);

/** Each court has its own outline: a feathered cap, a pearled diadem over long hair, a crown and beard.
 * @type {Record<string, (ink: string) => string>} */
const COURTS = {
  J: (ink) =>
    shape("M35 68h30l2 22q-5 4-10 1H43q-5 3-10-1z", "#9a6234") +
    shape("M18 133q0-26 24-30h16q24 4 24 30z", ink) +
    shape("M45 92h10v12H45z", SKIN) +
    shape("M42 99l8 6 8-6 7 6-9 8-6-7-6 7-9-8z", IVORY) +
    line("M30 112v20M70 112v20", GOLD, 3) +
    features(ink) +
    line("M46.5 89.500q3.5 2.3 7 0", ink, 1.1) +
    shape("M56 64Q58 44 82 44 79 62 56 64z", GOLD) +
    shape("M29 69q-2-14 21-14 19 0 17 15z", ink) +
    line("M35 71q15-3.5 30 0", GOLD, 3.6),
  Q: (ink) =>
    shape("M50 62C30 62 33 84 29 94q-5 13 7 16h28q12-3 7-16c-4-10-1-32-21-32z", "#6b3f24") +
    shape("M20 133q1-24 23-29h14q22 5 23 29z", ink) +
    shape("M45.5 92h9v9l9 5Q50 122 36.5 106l9-5z", SKIN) +
    line("M35.5 106.500Q50 123 64.5 106.5", GOLD, 2.6) +
    features(ink) +
    shape("M37 81q10-3 13-10 3 7 13 10V68H37z", "#6b3f24") +
    shape("M46.5 89.800q3.5-1.8 7 0-3.5 3.6-7 0z", "#c1232d") +
    shape("M37 68l-4-13 10 5 7-11 7 11 10-5-4 13q-13-4-26 0z", GOLD) +
    dot(33, 53, 2.4, ink) +
    dot(50, 47, 2.8, ink) +
    dot(67, 53, 2.4, ink),
  K: (ink) =>
    shape("M13 133q0-29 26-33h22q26 4 26 33z", ink) +
    shape("M38 99 27 104l9 29h9zM62 99l11 5-9 29h-9z", GOLD) +
    shape("M34 68h32l3 24H31z", "#a9adb0") +
    features(ink) +
    shape("M36 82q4 6 9 5.500l5-1.5 5 1.500q5 .5 9-5.5 4 21-14 32-18-11-14-32z", "#e6e5e0") +
    line("M42.5 92q4.5.5 7.5-3 3 3.5 7.5 3M42 76.300h5.500M52.5 76.300H58", "#7d8388", 1.5) +
    shape("M34 72l-4-23 11 10 9-15 9 15 11-10-4 23z", GOLD) +
    line("M35 68h30", ink, 2.4),
};

/** @param {string} card @param {string} ink @param {boolean} compact */
function picture(card, ink, compact) {
  const [rank, suit] = card;
  if (rank in COURTS) {
    const panel = `<rect x="7" y="39" width="86" height="94" rx="5" fill-opacity=".1"/>`;
    return `${panel}${COURTS[rank](ink)}<g fill="${IVORY}">${pip(suit, 50, 124.5, 11)}</g>`;
  }
  if (compact) return pip(suit, 50, 88, 62);
  if (rank === "A") {
    return `<circle cx="50" cy="84" r="35" fill="none" stroke="${GOLD}"/>${pip(suit, 50, 83, 44)}`;
  }
  const [side, middle] = PIP_COLUMNS[RANK[card] - 2];
  const size = side.length > 3 ? 19 : 22;
  /** @param {number} x @param {number[]} heights */
  const column = (x, heights) => heights.map((y) => pip(suit, x, 53 + 67 * y, size, y > 0.5)).join("");
  return column(27, side) + column(50, middle) + column(73, side);
}

/** @param {string} card @param {Look} look @param {Inks} inks */
export function faceSvg(card, look, inks) {
  const [rank, suit] = card;
  const ink = INKS[inks][suit];
  const compact = look.startsWith("compact") || look === "strip";
  const [top, size] = look === "tight" ? [5, 17] : compact ? [6.5, 24] : [7, 21];
  const index = `<g transform="translate(9 ${top})scale(${size / 20})">${line(RANK_PATHS[rank], ink, 3.5)}</g>`;
  const bare = look === "strip" || look === "tight";
  const rest = look.endsWith("edge")
    ? pip(suit, 9 + size * 0.42, top + size * 1.85, size * 1.1)
    : pip(suit, 91 - size / 2, top + size / 2, size * 1.15) + (bare ? "" : picture(card, ink, compact));
  const style = `fill="${ink}" stroke-linecap="round" stroke-linejoin="round"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 140" ${style}>${index}${rest}</svg>`;
}
