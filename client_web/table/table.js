/**
 * The playable table. It fills its container, and needs css/cards.css and css/table.css.
 *
 *   const table = createTable(container, options)
 *   table.load(room.board)       on every snapshot that has a board
 *   table.receive(message)       `ack`, the player's own `board`, `hint`, and errors about actions and hints
 *   table.setConnected(false)    play goes on, and is sent when the link is back
 *   table.setActive(false)       the run is over
 */

import { RANK, UNSEEN } from "../games/cards.js";
import { cardsAt, cardsHome } from "../games/game.js";
import { FOUNDATION, STOCK } from "../games/moves.js";
import { finishingLine } from "../games/outlook.js";
import { ask } from "../legacy/dialog.js";
import { h } from "../legacy/dom.js";
import { announce } from "../ui/announce.js";
import { useStyles } from "../ui/loading.js";
import { prefs } from "../ui/prefs.js";
import { sound } from "../ui/sound.js";
import { Adviser } from "./adviser.js";
import { AutoPlay } from "./auto-play.js";
import { BoardView } from "./board.js";
import { celebrate } from "./celebrate.js";
import { Hand } from "./hand.js";
import { KeyboardInput } from "./keyboard.js";
import { Notices } from "./notices.js";
import { PointerInput } from "./pointer.js";
import { fingerprint, Session } from "./session.js";
import { showKeys, showWaste } from "./sheets.js";
import { createToolbar } from "./toolbar.js";
import { counted, describePlay, spoken } from "./words.js";

useStyles(import.meta.resolve("./table.css"));

/** @import { Board, Settings } from "../net/protocol.js" */
/** @typedef {any} Message */
/** @import { Position, Variant } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */

/**
 * @typedef {object} TableOptions
 * @property {Variant} variant
 * @property {string} race
 * @property {Settings["undo"]} undo
 * @property {boolean} [hints]
 * @property {(message: Message) => unknown} send
 * @property {() => void} onFinish
 * @property {() => void} onRules
 * @property {(counts: { home: number, stock: number }) => void} [onProgress]
 */

/** Long enough to see a card before auto-play takes it. */
const SETTLE_MS = 180;

/** @param {HTMLElement} container @param {TableOptions} options */
export const createTable = (container, options) => new Table(container, options);

class Table {
  #active = true;
  /** @type {Position | null} */
  #shown = null;
  #settling = 0;
  #lifetime = new AbortController();
  #autoPlay = new AutoPlay();
  #notices = new Notices();
  #options;
  #session;
  #view;
  #adviser;
  #hand;
  #keyboard;
  #toolbar;
  #element;

  /** @param {HTMLElement} container @param {TableOptions} options */
  constructor(container, options) {
    const { variant, undo, hints, onRules } = options;
    const { signal } = this.#lifetime;
    this.#options = options;
    this.#session = new Session({
      ...options,
      onChange: () => this.#render(),
      onRefusal: (message) => this.#refuse(message),
    });

    /** @type {Record<string, (() => void) | undefined>} */
    const commands = {
      u: undo === "none" ? undefined : () => this.#undo(),
      z: () => this.#undo(),
      r: undo === "free" ? () => this.#restart() : undefined,
      h: hints ? () => this.#askHint() : undefined,
      g: () => this.#sendAllHome(),
      a: () => this.#toggleAutoPlay(),
      v: () => showWaste(this.#shown?.waste ?? [], signal),
      "?": () => showKeys(variant, commands, signal),
    };
    const { u, r, h: hint, a, v: waste = () => {}, "?": keys } = commands;
    this.#toolbar = createToolbar({ undo: u, restart: r, hint, autoPlay: a, waste, keys, rules: onRules });

    const label = "Card table. Use the arrow keys, or press question mark for all keys.";
    const felt = h("div", { class: "table-felt", role: "application", "aria-label": label });
    const layout = h("div", { class: "table-layout" }, felt, this.#notices.element, this.#toolbar.element);
    this.#element = container.appendChild(h("div", { class: "table" }, layout));
    this.#view = new BoardView(felt, variant, { own: true });
    this.#adviser = new Adviser(variant, this.#view, this.#notices);
    this.#hand = new Hand(variant, this.#view, {
      position: () => this.#playable,
      play: (moves, meant) => this.#play(moves, meant),
      refuse: (reason) => this.#refuse(reason),
      onRelease: () => this.#settleSoon(),
    });
    new PointerInput(this.#view, this.#hand, waste);
    this.#keyboard = new KeyboardInput(variant, this.#view, this.#hand, commands, signal);
    this.#view.onLayout = () => this.#keyboard.layOut();
    prefs.subscribe(({ autoPlay }) => this.#toolbar.press("autoPlay", autoPlay), signal);
  }

  /** @param {Board} board */
  load(board) {
    this.#session.load(board);
  }

  /** @param {Message} message */
  receive(message) {
    const drawn = message.type === "ack" && message.card && this.#shown?.waste.includes(UNSEEN);
    if (message.type === "hint") this.#showHint(message);
    else if (message.re === "hint") this.#notices.say(message.message);
    else this.#session.receive(message);
    if (drawn) announce(`Drew ${spoken(message.card)}. ${this.#shown?.stock} left.`);
  }

  /** @param {boolean} connected */
  setConnected(connected) {
    this.#session.setConnected(connected);
  }

  /** @param {boolean} active */
  setActive(active) {
    this.#active = active;
    this.#render();
  }

  destroy() {
    this.#lifetime.abort();
    clearTimeout(this.#settling);
    this.#session.destroy();
    this.#view.destroy();
    this.#element.remove();
  }

  /** The position, if a move can be made in it. */
  get #playable() {
    const { state } = this.#session;
    return this.#active && state && !state.blind && !this.#won ? state.position : null;
  }

  get #won() {
    return this.#shown !== null && cardsHome(this.#shown) === 52 * this.#options.variant.decks;
  }

  get #canUndo() {
    return this.#active && !this.#won && (this.#session.state?.undoable ?? 0) > 0;
  }

  #render() {
    const { state } = this.#session;
    if (!state) return;
    const { position, seq } = state;
    const before = this.#shown;
    if (!before || fingerprint(before) !== fingerprint(position)) {
      const deal = !before && seq === 0;
      this.#shown = position;
      this.#view.show(position, { deal });
      this.#keyboard.update(position);
      this.#options.onProgress?.({ home: cardsHome(position), stock: position.stock });
      this.#settleSoon();
      if (deal) sound("deal");
      if (before && this.#won) this.#win(cardsHome(position) - cardsHome(before));
    }
    this.#hand.refresh();
    this.#element.classList.toggle("table-over", !this.#active || this.#won);
    this.#toolbar.enable("undo", this.#canUndo);
    this.#toolbar.enable("restart", this.#playable !== null && seq > 0);
    this.#toolbar.enable("hint", this.#playable !== null);
    if (!this.#playable) this.#notices.post(null);
    if (state.blind && !this.#session.linked) this.#notices.say("That will show when the link is back.");
  }

  #settleSoon() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(
      () => this.#hand.held || this.#playSafeCards() || this.#lookAhead(),
      SETTLE_MS,
    );
  }

  /** @param {Move[]} moves @param {Move} meant */
  #play(moves, meant) {
    const position = this.#playable;
    if (!position) return;
    this.#notices.hush();
    this.#autoPlay.playerMoved(position);
    if (meant.source === STOCK) {
      // A quick draw must not bury a card that auto-play was about to take.
      this.#playSafeCards();
      sound("draw");
    } else {
      const card = cardsAt(position, meant.source).at(-1) ?? "";
      sound(meant.target === FOUNDATION ? "home" : "move", RANK[card]);
      announce(describePlay(position, meant));
    }
    this.#session.act({ type: "move", moves });
  }

  #playSafeCards() {
    const position = this.#playable;
    const moves = position ? this.#autoPlay.moves(position) : [];
    if (!position || moves.length === 0) return false;
    sound("home", RANK[cardsAt(position, moves[0].source).at(-1) ?? ""]);
    const played =
      moves.length > 1 ? `${counted(moves.length, "card")} home.` : describePlay(position, moves[0]);
    announce(`Auto-play: ${played}`);
    return this.#session.act({ type: "move", moves });
  }

  #lookAhead() {
    /** @type {import("./notices.js").Offer[]} */
    const waysOut = [["Finish", this.#options.onFinish]];
    if (this.#options.undo === "free") waysOut.unshift(["Restart", () => this.#restart()]);
    if (this.#canUndo) waysOut.unshift(["Undo", () => this.#undo()]);
    this.#adviser.lookAhead(this.#playable, () => this.#sendAllHome(), waysOut);
  }

  #sendAllHome() {
    const position = this.#playable;
    const moves = position && finishingLine(this.#options.variant, position);
    if (moves) this.#session.act({ type: "move", moves });
    else if (position) this.#notices.say("The win is not certain yet.");
  }

  /** @param {number} flying how many cards are on their way home */
  #win(flying) {
    sound("win");
    announce("You won. Every card is home.");
    celebrate(Math.min(600, 40 * flying));
  }

  #undo() {
    if (!this.#active || this.#won) return;
    if (!this.#canUndo) {
      const why = { free: "", safe: " In this race a draw is final.", none: " This race has no undo." };
      return this.#refuse(`There is nothing to undo.${why[this.#options.undo]}`);
    }
    this.#hand.release();
    this.#notices.hush();
    this.#autoPlay.undone();
    this.#session.act({ type: "undo" });
    sound("undo");
    announce("Undone.");
  }

  async #restart() {
    if (!this.#playable || this.#session.state?.seq === 0) return;
    const text = "The same cards are laid out again. The clock keeps running.";
    const sure = await ask({
      title: "Restart this deal?",
      text,
      yes: "Restart",
      signal: this.#lifetime.signal,
    });
    if (!sure || !this.#playable) return;
    this.#autoPlay.reset("idle");
    this.#session.act({ type: "restart" });
    sound("deal");
    announce("Restarted.");
  }

  #toggleAutoPlay() {
    const on = !prefs.get("autoPlay");
    prefs.set("autoPlay", on);
    this.#notices.say(on ? "Auto-play is on: safe cards go home by themselves." : "Auto-play is off.");
    this.#autoPlay.reset("armed");
    this.#settleSoon();
  }

  #askHint() {
    const { send, race } = this.#options;
    this.#hand.release();
    this.#playSafeCards();
    if (this.#playable && send({ type: "hint", race }) === false) this.#refuse("A hint needs a connection.");
  }

  /** @param {Message} hint */
  #showHint({ seq, move }) {
    const position = this.#playable;
    if (position && seq === this.#session.state?.seq && !this.#hand.held)
      this.#adviser.showHint(position, move);
  }

  /** @param {string} reason */
  #refuse(reason) {
    this.#notices.say(reason);
    sound("refuse");
  }
}
