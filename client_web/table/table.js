/**
 * The playable table, which fills its container. This file joins its parts and keeps the screen current:
 *
 *   pointer.js, keyboard.js → hand.js → controller.js → prediction.js → the server
 *                                                            ↓
 *                                             board.js, toolbar.js, notices.js
 */

import { hasStock, UNSEEN } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { cardsHome, samePosition } from "../games/game.js";
import { lookUp, t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { loadWhenIdle, useStyles } from "../ui/loading.js";
import { prefs } from "../ui/prefs.js";
import { element, h, render } from "../ui/render.js";
import { sound } from "../ui/sound.js";
import { BoardView } from "./board.js";
import { celebrate } from "./celebrate.js";
import { Controller } from "./controller.js";
import { cardName, describeDraw } from "./describe.js";
import { openShortcuts, openWaste } from "./dialogs.js";
import { Hand } from "./hand.js";
import { KeyboardInput, shortcutsOf } from "./keyboard.js";
import { Notices } from "./notices.js";
import { PointerInput } from "./pointer.js";
import { shownIn } from "./prediction.js";
import { openRules, rulesSheet } from "./rules/sheet.js";
import { byKey, toolbar } from "./toolbar.js";

useStyles(import.meta.resolve("./table.css"));

/** @import { Ack, Board, BoardUpdate, Hint, Settings } from "../net/protocol.js" */
/** @import { Position, Variant } from "../games/game.js" */

/**
 * @typedef {object} TableOptions
 * @property {Variant} variant
 * @property {string} race
 * @property {Settings["undo"]} undo
 * @property {import("./prediction.js").Uplink} uplink
 * @property {(signal: AbortSignal) => Promise<Hint>} [requestHint] without it, the table offers no hints
 * @property {() => void} [onPause] without it, no key pauses
 * @property {() => void} onFinish
 * @property {(counts: { home: number, stock: number }) => void} [onProgress]
 */

/** @param {HTMLElement} container @param {TableOptions} options */
export const createTable = (container, options) => new Table(container, options);

class Table {
  #element = element("div", { class: "table" });
  #felt = element("div", { class: "table-felt", role: "application", "aria-label": t("table.label") });
  #notices;
  #lifetime = new AbortController();
  /** @type {Position | null} */
  #shown = null;
  /** The cards of a winning action that the server has yet to store. @type {number | null} */
  #lastCards = null;
  #options;
  #controller;
  #commands;
  #view;
  #hand;
  #keyboard;

  /** @param {HTMLElement} container @param {TableOptions} options */
  constructor(container, options) {
    const { variant, undo, requestHint } = options;
    const { signal } = this.#lifetime;
    this.#options = options;
    this.#notices = new Notices(variant);
    this.#view = new BoardView(this.#felt, variant, { playable: true });

    /** @type {import("./controller.js").Display} */
    const display = {
      redraw: () => this.#draw(),
      notices: this.#notices,
      isHolding: () => this.#hand.held !== null,
      putBack: () => this.#hand.release(),
      highlight: (move) => {
        this.#view.unmark();
        this.#view.markMove(move);
      },
    };
    const controller = new Controller(options, display, signal);
    this.#controller = controller;
    this.#hand = new Hand(variant, this.#view, {
      position: () => controller.playable,
      play: (moves, meant) => controller.play(moves, meant),
      refuse: ({ key, params }) => controller.refuse(lookUp(key, params) ?? key),
      onRelease: () => controller.settleSoon(),
    });

    const showWaste = () => openWaste(this.#shown?.waste ?? [], rulesOf(variant).alternates, signal);
    this.#commands = {
      undo: undo === "none" ? undefined : () => controller.undo(),
      restart: undo === "free" ? () => controller.restart() : undefined,
      hint: requestHint && (() => controller.hint()),
      autoPlay: () => controller.toggleAutoPlay(),
      waste: hasStock(variant) ? showWaste : undefined,
      keys: () => openShortcuts(shortcutsOf(variant, keys), signal),
      rules: () => openRules(variant, signal),
    };
    /** @type {Record<string, (() => void) | undefined>} */
    const keys = {
      ...byKey(this.#commands),
      z: () => controller.undo(),
      g: () => controller.sendAllHome(),
      p: options.onPause,
    };
    new PointerInput(this.#view, this.#hand, showWaste);
    this.#keyboard = new KeyboardInput(variant, this.#view, this.#hand, keys, signal);
    this.#view.onLayout = () => this.#keyboard.layOut();

    container.append(this.#element);
    prefs.subscribe(() => this.#draw(), signal);
    loadWhenIdle(() => rulesSheet(variant)); // So that they open once the link is down.
  }

  /** Takes the board of a snapshot of the room. @param {Board} board */
  load(board) {
    this.#controller.prediction.load(board);
  }

  /** @param {Ack | BoardUpdate} message ignored unless it is about one of this run's actions */
  receive(message) {
    const cards = message.type === "ack" ? shownIn(message) : [];
    const before = this.#shown;
    this.#controller.prediction.receive(message);
    if (cards.length === 0 || !before) return;
    const wasUncovered = before.tableau.some(
      (pile, place) => pile[0] === UNSEEN && this.#shown?.tableau[place][0] === cards[0],
    );
    if (wasUncovered) announce(t("table.turnedUp", { card: cardName(cards[0]) }));
    else if (before.waste.includes(UNSEEN) && this.#shown) {
      const { stock, waste } = this.#shown;
      // Later draws may have been made meanwhile.
      announce(describeDraw(cards, stock + waste.filter((card) => card === UNSEEN).length));
    }
  }

  /** The server has refused the actions that it had not yet stored. @param {string} reason */
  refuse(reason) {
    this.#controller.prediction.refuse(reason);
  }

  /** Play goes on without a connection, and is sent when it is back. @param {boolean} connected */
  setConnected(connected) {
    this.#controller.prediction.connected = connected;
    this.#draw();
  }

  /** @param {boolean} active false once the run is over */
  setActive(active) {
    this.#controller.active = active;
    this.#draw();
  }

  destroy() {
    this.#lifetime.abort();
    this.#view.destroy();
    this.#element.remove();
  }

  #draw() {
    const { prediction, active, won, playable, canUndo, canRestart, outlook } = this.#controller;
    const enabled = { undo: canUndo, restart: canRestart, hint: playable !== null };
    const tools = toolbar(this.#commands, { enabled, autoPlay: prefs.get("autoPlay") });
    const layout = { class: ["table-layout", (!active || won) && "table-over"] };
    render(this.#element, h("div", layout, this.#felt, this.#notices.element, tools));

    const { state } = prediction;
    if (!state) return;
    if (!this.#shown || !samePosition(this.#shown, state.position)) this.#showPosition(state);
    if (this.#lastCards !== null && prediction.saved) {
      celebrate(this.#lastCards, rulesOf(this.#options.variant).alternates);
      this.#lastCards = null;
    }
    this.#hand.refresh();
    this.#notices.showOutlook(outlook, this.#choices());
    if (state.stale && !prediction.connected) this.#notices.say(t("table.waitsForConnection"));
  }

  /** @param {{ position: Position, seq: number }} state */
  #showPosition({ position, seq }) {
    const before = this.#shown;
    const deal = !before && seq === 0;
    this.#shown = position;
    this.#view.show(position, { deal });
    this.#keyboard.update(position);
    this.#options.onProgress?.({ home: cardsHome(position), stock: position.stock });
    this.#controller.settleSoon();
    if (deal) sound("deal");
    const { won, prediction } = this.#controller;
    const justWon = won && (before || !prediction.saved);
    this.#lastCards = justWon ? cardsHome(position) - cardsHome(before ?? position) : null;
  }

  /** What the notice of a certain win, a lost game or a dead end offers. */
  #choices() {
    const controller = this.#controller;
    if (controller.outlook === "certainWin")
      return [{ label: t("outlook.sendAllHome"), action: () => controller.sendAllHome() }];
    return [
      controller.canUndo && { label: t("tool.undo"), action: () => controller.undo() },
      controller.canRestart && { label: t("tool.restart"), action: () => controller.restart() },
      { label: t("outlook.finish"), action: this.#options.onFinish },
    ].filter((choice) => choice !== false);
  }
}
