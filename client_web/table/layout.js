/** Where every pile and card goes, in pixels. The constants are in card widths, unless they end in `_PX`. */

import { BACK, DECK, SUITS, UNSEEN } from "../games/cards.js";
import { drawSize, rulesOf } from "../games/families.js";
import { CELLS, FOUNDATION, placeName, STOCK, SUIT_FOUNDATIONS, WASTE } from "../games/moves.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { Look } from "./art.js" */

/** @typedef {{ x: number, y: number, w: number, h: number }} Rect */
/** A card's place. `h` is less than a card's height where it is cut short, and a `buried` card cannot be seen.
 * @typedef {Rect & { look: Look, buried: boolean }} Spot
 */

/**
 * @typedef {object} Pile
 * @property {string} name `stock`, `waste`, `c0`, `t3`, or `fS0` for the first spade foundation
 * @property {number} place its number as the target of a move
 * @property {number} source its number as the source of one, which differs for a foundation whose cards can come back
 * @property {Rect} box the outline that shows when it is empty
 * @property {Rect} zone all the space that is its own
 * @property {string[]} cards
 * @property {Spot[]} spots
 */

/**
 * What depends on the space alone, and so stays put during a game.
 * @typedef {object} Geometry
 * @property {number} w a card's width
 * @property {number} h
 * @property {"roomy" | "compact"} look
 * @property {Rect} stock
 * @property {Rect} waste
 * @property {Rect[]} cells in a game that has them, they take the place of those two
 * @property {Rect[]} suits the space for each suit's foundations
 * @property {Rect} tableau
 * @property {number} rows
 */

const CARD_HEIGHT = 1.4;
/** How much of a covered card must show for its index to be read, and how much shows when there is room. */
const STRIP = { roomy: 0.33, compact: 0.36, tight: 0.26 };
const EASY_STRIP = { roomy: 0.37, compact: 0.41 };
/** Where a pile has this much room, as one of eight has on an upright phone, a finger gets a wider strip. */
const AMPLE = { room: 12.5, strip: 0.6 };
/** How much must show of a card that is covered from the side. */
const EDGE = { roomy: 0.36, compact: 0.39 };
const FACE_DOWN_STRIP = 0.17;
const SHORTEST_TOP_CARD = 0.6;
const UNDER_TOP_ROW = 0.28;
const BETWEEN_ROWS = 0.2;
const SMALLEST_ROOMY_PX = 64;

/** Four suits, and the stock and a waste of three cards, or four cells and a space. @param {Variant} variant */
const narrowestTopRow = (variant) => (rulesOf(variant).cells ? 8.35 : 6.8);

/**
 * Takes whichever gives the largest cards: piles under a top row, in one row or two, or piles between the
 * stock and the foundations. The plain table wins a close call, unless its cards are small.
 * @param {Variant} variant @param {number} width @param {number} height
 * @param {number} longest the pile length that must stay readable
 * @returns {Geometry}
 */
export function measure(variant, width, height, longest) {
  const margin = Math.min(24, Math.max(3, Math.min(width, height) * (width < 900 ? 0.014 : 0.025)));
  const space = { x: margin, y: margin, w: width - 2 * margin, h: height - 2 * margin };
  const gap = width < 900 ? 0.06 : 0.12;
  /** @param {number} strip */
  const pile = (strip) => (longest - 1) * strip + SHORTEST_TOP_CARD;
  /** @param {number} across @param {number} down */
  const fit = (across, down) =>
    Math.max(4, Math.floor(Math.min(space.w / (across + (across - 1) * gap), space.h / down)));

  const top = CARD_HEIGHT + UNDER_TOP_ROW;
  const columns = Math.max(Math.ceil(variant.piles / 2), narrowestTopRow(variant));
  const oneRow = fit(Math.max(variant.piles, narrowestTopRow(variant)), top + pile(0.3));
  const twoRows = fit(columns, top + 2 * pile(STRIP.tight) + BETWEEN_ROWS);
  const flanked = fit(variant.piles + 2.3, Math.max(pile(0.3), 4 * CARD_HEIGHT + 3 * gap));
  if (twoRows * 0.75 > Math.max(oneRow, flanked)) return underTopRow(variant, space, twoRows, 2);
  return flanked * (oneRow < SMALLEST_ROOMY_PX ? 1.1 : 0.9) > oneRow
    ? betweenColumns(variant, space, flanked)
    : underTopRow(variant, space, oneRow, 1);
}

/** @param {number} w @returns {Pick<Geometry, "w" | "h" | "look">} */
const cardSize = (w) => ({
  w,
  h: Math.round(w * CARD_HEIGHT),
  look: w < SMALLEST_ROOMY_PX ? "compact" : "roomy",
});

/** Keeps piles from drifting apart in a wide window. @param {Rect} space @param {number} widest */
function centred(space, widest) {
  const w = Math.min(space.w, widest);
  return { ...space, x: space.x + (space.w - w) / 2, w };
}

/** @param {Variant} variant @param {Rect} whole @param {number} w @param {number} rows @returns {Geometry} */
function underTopRow(variant, whole, w, rows) {
  const { piles, decks } = variant;
  const size = cardSize(w);
  const columns = Math.max(Math.ceil(piles / rows), narrowestTopRow(variant));
  const { x, y, ...space } = centred(whole, columns * w * 1.25);
  const gap = (space.w - columns * w) / (columns - 1);
  const edge = EDGE[size.look] * w;

  const forSuits = space.w - (2 * w + 2 * edge + 6 * gap);
  const spread = Math.min(forSuits / 4, w + (decks - 1) * edge * 1.15);
  const suitWidth = spread >= w + (decks - 1) * edge ? spread : w;
  const suitsStart = x + space.w - 4 * suitWidth - 3 * gap;
  const wasteStart = x + w + gap;
  const wasteWidth = Math.min(suitsStart - wasteStart - gap, w + 7 * edge);
  const below = size.h + UNDER_TOP_ROW * w;
  return {
    ...size,
    rows,
    stock: { x, y, w, h: size.h },
    waste: { x: wasteStart, y, w: wasteWidth, h: size.h },
    cells: CELLS.map((_, i) => ({ x: x + i * (w + gap), y, w, h: size.h })),
    suits: [0, 1, 2, 3].map((i) => ({ x: suitsStart + i * (suitWidth + gap), y, w: suitWidth, h: size.h })),
    tableau: { x, y: y + below, w: space.w, h: space.h - below },
  };
}

/** @param {Variant} variant @param {Rect} whole @param {number} w @returns {Geometry} */
function betweenColumns({ piles }, whole, w) {
  const size = cardSize(w);
  const { x, y, ...space } = centred(whole, (piles + 2.3) * w * 1.25);
  const aside = w + (space.w - (piles + 2.3) * w) / (piles + 1) + 0.15 * w;
  const down = Math.min(size.h + 0.15 * w, (space.h - size.h) / 3);
  return {
    ...size,
    rows: 1,
    stock: { x, y, w, h: size.h },
    waste: { x, y: y + down, w, h: Math.min(space.h - down, size.h + 4 * STRIP[size.look] * w + 1) },
    cells: CELLS.map((_, i) => ({ x, y: y + i * down, w, h: size.h })),
    suits: [0, 1, 2, 3].map((i) => ({ x: x + space.w - w, y: y + i * down, w, h: size.h })),
    tableau: { x: x + aside, y, w: space.w - 2 * aside, h: space.h },
  };
}

/** @param {Variant} variant @param {Geometry} geometry @param {Position} position @returns {Pile[]} */
export const arrange = (variant, geometry, position) => [
  ...(position.cells?.map((card, i) => slot(geometry, CELLS[i], geometry.cells[i], card)) ?? [
    slot(geometry, STOCK, geometry.stock, null),
    wastePile(geometry, position.waste, rulesOf(variant).redeals && drawSize(variant)),
  ]),
  ...[...SUITS].flatMap((suit, i) =>
    foundations(geometry, geometry.suits[i], suit, position.foundations[suit], rulesOf(variant).comesBack),
  ),
  ...tableauPiles(geometry, withBacks(position)),
];

/** A cell, or the stock. @param {Geometry} geometry @param {number} place @param {Rect} box @param {string | null} card @returns {Pile} */
function slot({ look }, place, box, card) {
  const cards = card ? [card] : [];
  const spots = cards.map(() => ({ ...box, look, buried: false }));
  return { name: placeName(place) || "stock", place, source: place, box, zone: box, cards, spots };
}

/** A card that has been uncovered stays face down until the server has named it. @param {Position} position */
const withBacks = ({ tableau, face_down }) =>
  face_down?.map((down, pile) => [
    ...Array(down).fill(BACK),
    ...tableau[pile].map((card) => (card === UNSEEN ? BACK : card)),
  ]) ?? tableau;

/** The last few cards fan out along the waste's longer side, or in Klondike those that one draw turns.
 * @param {Geometry} geometry @param {string[]} cards @param {number | false} [draws] @returns {Pile}
 */
function wastePile({ w, h, look, waste: zone }, cards, draws) {
  const across = zone.w > w;
  const step = (across ? EDGE : STRIP)[look] * w;
  const fanned = Math.floor((across ? zone.w - w : zone.h - h) / step + 0.05) + 1;
  const first = Math.max(0, cards.length - (draws || fanned));
  /** @type {Spot[]} */
  const spots = cards.map((_, i) => {
    const offset = Math.max(0, i - first) * step;
    const [x, y] = across ? [zone.x + offset, zone.y] : [zone.x, zone.y + offset];
    return { x, y, w, h, look: across && i < cards.length - 1 ? `${look}-edge` : look, buried: i < first };
  });
  return { name: "waste", place: WASTE, source: WASTE, box: { ...zone, w, h }, zone, cards, spots };
}

/**
 * A suit's foundations overlap sideways, or where there is only one card's space, share it in strips.
 * @param {Geometry} geometry @param {Rect} zone @param {string} suit @param {number[]} heights
 * @param {boolean} [comesBack]
 * @returns {Pile[]}
 */
function foundations({ w, h, look }, zone, suit, heights, comesBack) {
  const across = zone.w > w;
  const step = across ? (zone.w - w) / (heights.length - 1) : h / heights.length;
  const source = comesBack ? SUIT_FOUNDATIONS[SUITS.indexOf(suit)] : FOUNDATION;
  const ace = DECK.indexOf(`A${suit}`);
  return heights.map((height, i) => {
    const rect = across
      ? { x: zone.x + i * step, y: zone.y, w, h }
      : { x: zone.x, y: zone.y + i * step, w, h: step };
    const cards = DECK.slice(ace, ace + height);
    /** @type {Look} */
    let shown = rect.h < h ? "strip" : look;
    if (across && heights[i + 1] > 0) shown = `${look}-edge`;
    const box = across && i > 0 ? { ...rect, x: rect.x + w - step + 1, w: step - 1 } : rect;
    const [under, top] = [true, false].map((buried) => ({ ...rect, look: shown, buried }));
    const spots = cards.map((_, rank) => (rank < height - 1 ? under : top));
    return { name: `f${suit}${i}`, place: FOUNDATION, source, box, zone, cards, spots };
  });
}

/** @param {Geometry} geometry @param {string[][]} piles @returns {Pile[]} */
function tableauPiles(geometry, piles) {
  const { w, h, rows, tableau } = geometry;
  const columns = Math.ceil(piles.length / rows);
  const pitch = Math.min((tableau.w - w) / (columns - 1), 1.45 * w);
  const left = tableau.x + (tableau.w - w - pitch * (columns - 1)) / 2;
  const upper = rows === 1 ? tableau.h : upperRoom(geometry, piles.slice(0, columns), piles.slice(columns));
  const lower = upper + BETWEEN_ROWS * w;
  return piles.map((cards, place) => {
    const [y, room] = place < columns ? [tableau.y, upper] : [tableau.y + lower, tableau.h - lower];
    const box = { x: left + (place % columns) * pitch, y, w, h };
    const zone = { x: box.x - (pitch - w) / 2, y, w: pitch, h: room };
    return {
      name: `t${place}`,
      place,
      source: place,
      box,
      zone,
      cards,
      spots: fan(geometry, box, room, cards),
    };
  });
}

/** Two rows share the height evenly until one needs more.
 * @param {Geometry} geometry @param {string[][]} upper @param {string[][]} lower
 */
function upperRoom({ w, h, look, tableau }, upper, lower) {
  const total = tableau.h - BETWEEN_ROWS * w;
  const [above, below] = [upper, lower].map(
    (row) => h + (Math.max(1, ...row.map((pile) => pile.length)) - 1) * STRIP[look] * w,
  );
  if (above + below > total) return (total * above) / (above + below);
  return Math.min(Math.max(total / 2, above), total - below);
}

/**
 * A pile that outgrows its room tightens, then takes smaller indices, then cuts its top card short.
 * @param {Geometry} geometry @param {Rect} box @param {number} space @param {string[]} cards
 * @returns {Spot[]}
 */
function fan({ w, h, look }, { x, y }, space, cards) {
  const { length } = cards;
  const down = cards.slice(0, -1).lastIndexOf(BACK) + 1;
  const covered = Math.max(1, length - 1 - down);
  const spare = space - SHORTEST_TOP_CARD * w - covered * STRIP[look] * w;
  const downStep = Math.max(2, Math.min(FACE_DOWN_STRIP * w, spare / Math.max(down, 1)));
  const room = space - down * downStep;
  const last = Math.min(h, Math.max(SHORTEST_TOP_CARD * w, room - covered * STRIP.tight * w));
  const easy = space > AMPLE.room * w ? AMPLE.strip : EASY_STRIP[look];
  const step = Math.max(1, Math.min(easy * w, (room - last) / covered));
  const tight = step < STRIP[look] * w - 0.5;
  const offset = (/** @type {number} */ i) => Math.min(i, down) * downStep + Math.max(i - down, 0) * step;
  return cards.map((_, i) => ({
    x,
    y: y + offset(i),
    w,
    h: Math.min(h, last + offset(length - 1) - offset(i)),
    look: tight && i < length - 1 ? "tight" : look,
    buried: false,
  }));
}

/** @param {Rect} rect @param {number} x @param {number} y */
export const contains = (rect, x, y) =>
  x >= rect.x && x < rect.x + rect.w && y >= rect.y && y < rect.y + rect.h;

/** @param {Rect} one @param {Rect} other */
export const overlap = (one, other) =>
  Math.max(0, Math.min(one.x + one.w, other.x + other.w) - Math.max(one.x, other.x)) *
  Math.max(0, Math.min(one.y + one.h, other.y + other.h) - Math.max(one.y, other.y));

/** The smallest rectangle around them all. @param {Rect[]} rects @returns {Rect} */
export function around(rects) {
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  const w = Math.max(...rects.map((rect) => rect.x + rect.w)) - x;
  return { x, y, w, h: Math.max(...rects.map((rect) => rect.y + rect.h)) - y };
}
