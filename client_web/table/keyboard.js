/**
 * The whole game by keyboard. Each place has an invisible button, which holds the focus, speaks for the pile and
 * is what a screen reader presses.
 */

import { hasStock } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { freeCells } from "../games/game.js";
import { CELLS, FOUNDATION, STOCK, SUIT_FOUNDATIONS, WASTE } from "../games/moves.js";
import { formatList, t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { shortcutKey } from "../ui/keys.js";
import { element } from "../ui/render.js";
import { cover } from "./board.js";
import { aloud, describeCards, describePlace, pileName } from "./describe.js";

/** @import { Position, Variant } from "../games/game.js" */
/** @import { BoardView } from "./board.js" */
/** @import { Hand } from "./hand.js" */

/** The digit row by position, so that it works in any keyboard layout. Shift adds ten. @param {KeyboardEvent} event */
function pileFor({ code, shiftKey }) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(code)?.[1];
  return digit ? ((Number(digit) + 9) % 10) + (shiftKey ? 10 : 0) : null;
}

/** The keys, for the list that "?" opens. @param {Variant} variant @param {Record<string, unknown>} commands by key
 * @returns {import("./dialogs.js").Shortcut[]}
 */
export function shortcutsOf(variant, commands) {
  const { piles } = variant;
  return [
    [["←", "→"], t("keys.nextPile")],
    [["1", "…", `${Math.min(piles, 10) % 10}`], t("keys.pileRange", { first: 1, last: Math.min(piles, 10) })],
    piles > 10 && [
      [t("key.shift"), "1", "…", `${piles - 10}`],
      t("keys.pileRange", { first: 11, last: piles }),
    ],
    [["W"], t(hasStock(variant) ? "keys.waste" : "keys.nextCell")],
    [["↑", "↓"], t("keys.run")],
    [[t("key.enter")], t("keys.obviousMove")],
    [[t("key.space")], t("keys.pickUp")],
    [[t("key.escape")], t("keys.putBack")],
    [["F"], t("keys.sendHome")],
    hasStock(variant) ? [["D"], t("keys.draw")] : [["C"], t("keys.intoCell")],
    [["G"], t("keys.sendAllHome")],
    Boolean(commands.u) && [["U"], t("tool.undo")],
    Boolean(commands.r) && [["R"], t("tool.restart")],
    Boolean(commands.h) && [["H"], t("tool.hint")],
    Boolean(commands.p) && [["P"], t("pause.pause")],
    [["A"], t("keys.autoPlay")],
    hasStock(variant) && [["V"], t("keys.viewWaste")],
  ];
}

/** In the order that the arrow keys go through them. @param {Variant} variant */
function placesOf(variant) {
  const { cells, comesBack } = rulesOf(variant);
  const first = cells ? CELLS : [STOCK, WASTE];
  return [...first, FOUNDATION, ...(comesBack ? SUIT_FOUNDATIONS : []), ...Array(variant.piles).keys()];
}

/** What is written on a place while the keyboard is in use. @param {number} place */
function keyFor(place) {
  if (place >= 0) return `${place < 10 ? "" : "⇧"}${(place + 1) % 10}`;
  return place === CELLS[0] ? "W" : ["D", "W", "F"][place - STOCK];
}

export class KeyboardInput {
  #place = 0;
  /** How many cards of the focused pile's run are chosen. */
  #count = 1;
  /** @type {Map<number, HTMLButtonElement>} */
  #handles = new Map();
  /** @type {Position | null} */
  #position = null;
  #view;
  #hand;
  #commands;

  /**
   * @param {Variant} variant @param {BoardView} view @param {Hand} hand
   * @param {Record<string, (() => void) | undefined>} commands by key @param {AbortSignal} signal
   */
  constructor(variant, view, hand, commands, signal) {
    this.#view = view;
    this.#hand = hand;
    this.#commands = commands;
    for (const place of placesOf(variant)) {
      const handle = element("button", {
        type: "button",
        class: "table-handle",
        "data-key": keyFor(place),
        onfocus: () => place === this.#place || this.#goTo(place),
        onclick: () => this.#enter(place),
      });
      this.#handles.set(place, view.element.appendChild(handle));
    }
    document.addEventListener("keydown", (event) => this.#keyDown(event), { signal });
  }

  /** @param {Position} shown */
  update(shown) {
    this.#position = shown;
    this.#count = Math.max(1, Math.min(this.#count, this.#movable));
    for (const [place, handle] of this.#handles) {
      const text = describePlace(shown, place);
      if (handle.ariaLabel !== text) handle.setAttribute("aria-label", text);
    }
    this.layOut();
  }

  layOut() {
    if (this.#view.piles.length === 0) return;
    for (const [place, handle] of this.#handles) {
      handle.tabIndex = place === this.#place ? 0 : -1;
      cover(handle, this.#view.rectOf(place, place === this.#place ? this.#count : 1));
    }
  }

  get #movable() {
    return this.#place >= 0 ? this.#hand.movableCount(this.#place) : 1;
  }

  /** With none free, the first, which will say that it is full. */
  get #freeCell() {
    return (this.#position && freeCells(this.#position).at(0)) ?? CELLS[0];
  }

  get #nextCell() {
    return CELLS[(CELLS.indexOf(this.#place) + 1) % CELLS.length];
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const target = /** @type {Element} */ (event.target);
    const typing = target.closest?.("input, textarea, select, [contenteditable]");
    if (event.defaultPrevented || event.altKey || typing || document.querySelector("dialog[open]")) return;
    if (!this.#view.element.offsetParent) return;
    const key = shortcutKey(event);
    if ((event.ctrlKey || event.metaKey) && (key !== "z" || event.shiftKey)) return;
    // Other controls keep the keys that work them.
    const ours =
      target.matches("body, main, .table-handle") || (/^Arrow/.test(key) && target.closest(".table"));
    const action = this.#shortcut(key, pileFor(event)) ?? (ours ? this.#movement(key) : undefined);
    if (!action) return;
    event.preventDefault();
    // A key held down must not run through the stock.
    if (!event.repeat || key.startsWith("Arrow")) action();
  }

  /** @param {string} key @param {number | null} pile */
  #shortcut(key, pile) {
    if (pile !== null && this.#handles.has(pile) && !/^(Arrow|Home|End)/.test(key))
      return () => this.#jump(pile);
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      ...(this.#handles.has(STOCK)
        ? { d: () => this.#hand.tap(STOCK), w: () => this.#jump(WASTE) }
        : { c: () => this.#send(this.#freeCell), w: () => this.#goTo(this.#nextCell) }),
      f: () => this.#send(FOUNDATION),
      Escape: this.#hand.held ? () => this.#pickUpOrPutDown(true) : undefined,
    };
    return keys[key] ?? this.#commands[key];
  }

  /** @param {string} key */
  #movement(key) {
    const places = [...this.#handles.keys()];
    /** @param {number} step */
    const along = (step) => places.at((places.indexOf(this.#place) + step) % places.length) ?? 0;
    /** @type {Record<string, (() => unknown) | undefined>} */
    const keys = {
      ArrowLeft: () => this.#goTo(along(-1)),
      ArrowRight: () => this.#goTo(along(1)),
      ArrowUp: () => this.#choose(this.#count + 1),
      ArrowDown: () => this.#choose(this.#count - 1),
      Home: () => this.#goTo(0),
      End: () => this.#goTo(places[places.length - 1]),
      Enter: () => this.#takeFocus() || this.#enter(this.#place),
      " ": () => this.#takeFocus() || this.#pickUpOrPutDown(false),
    };
    return keys[key];
  }

  /** A first key press only shows where the focus is. @returns {boolean} whether this was one */
  #takeFocus() {
    if (document.activeElement === this.#handles.get(this.#place)) return false;
    this.#goTo(this.#place);
    return true;
  }

  /** @param {number} place */
  #goTo(place) {
    if (place !== this.#place) this.#count = 1;
    this.#place = place;
    this.layOut();
    this.#handles.get(place)?.focus({ preventScroll: true });
  }

  /** @param {number} place */
  #jump(place) {
    this.#goTo(place);
    if (this.#hand.held) this.#hand.putDown(place);
  }

  /** @param {number} count */
  #choose(count) {
    if (this.#takeFocus() || !this.#position || this.#hand.held || count < 1 || count > this.#movable) return;
    this.#count = count;
    this.layOut();
    announce(aloud(describeCards(this.#position, this.#place, count)));
  }

  /** @param {number} place */
  #enter(place) {
    this.#goTo(place);
    const count = this.#takeCount();
    if (this.#hand.held) this.#hand.putDown(place);
    else this.#hand.tap(place, count);
  }

  /** @param {boolean} cancel */
  #pickUpOrPutDown(cancel) {
    const hand = this.#hand;
    if (hand.held && (cancel || hand.goesBackAt(this.#place))) {
      hand.release();
      announce(t("table.putBack"));
    } else if (hand.held || this.#place === STOCK) this.#enter(this.#place);
    else if (this.#position && hand.pickUp(this.#place, this.#count, false)) {
      const cards = describeCards(this.#position, this.#place, this.#takeCount());
      const places = [...hand.targets.keys()].map((to) => pileName(to));
      announce(
        aloud(
          t(places.length > 0 ? "table.holding" : "table.holding.nowhere", {
            cards,
            places: formatList(places),
          }),
        ),
      );
    }
  }

  #takeCount() {
    const count = this.#count;
    this.#count = 1;
    this.layOut();
    return count;
  }

  /** @param {number} target */
  #send(target) {
    if (!this.#hand.held && this.#takeFocus()) return;
    if (this.#hand.held || this.#hand.pickUp(this.#place, 1, false)) this.#hand.putDown(target);
  }
}
