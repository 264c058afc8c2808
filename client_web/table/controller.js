/** What the player can do to their run, and what the table does for them. It draws nothing itself. */

import { hasStock, packSize, RANK } from "../games/cards.js";
import { rulesOf } from "../games/families.js";
import { cardsAt, cardsHome, refusal } from "../games/game.js";
import { FOUNDATION, parseMove, STOCK } from "../games/moves.js";
import { finishingLine, outlookOf } from "../games/outlook.js";
import { t } from "../i18n/index.js";
import { announce } from "../ui/announce.js";
import { ask } from "../ui/dialog.js";
import { prefs } from "../ui/prefs.js";
import { sound } from "../ui/sound.js";
import { AutoPlay } from "./auto-play.js";
import { describeKnownDraw, describeMove, describePlay } from "./describe.js";
import { Prediction } from "./prediction.js";

/** @import { Position } from "../games/game.js" */
/** @import { Move } from "../games/moves.js" */
/** @import { Outlook } from "../games/outlook.js" */
/** @import { TableOptions } from "./table.js" */

/**
 * What the controller needs of the table on screen.
 * @typedef {object} Display
 * @property {() => void} redraw
 * @property {import("./notices.js").Notices} notices
 * @property {() => boolean} isHolding whether the player has cards in hand
 * @property {() => void} putBack returns those cards to their pile
 * @property {(move: Move) => void} highlight
 */

/** Long enough to see a card before auto-play takes it. */
const SETTLE_MS = 180;

/** The pitch of a move's sound follows the rank of the card. @param {Position} position @param {Move} move */
function soundMove(position, { source, target }) {
  sound(target === FOUNDATION ? "home" : "move", RANK[cardsAt(position, source).at(-1) ?? ""]);
}

export class Controller {
  /** False once the run is over. */
  active = true;
  /** @type {Outlook | null} */
  #outlook = null;
  #autoPlay;
  #settling = 0;
  #options;
  #display;
  #signal;

  /** @param {TableOptions} options @param {Display} display @param {AbortSignal} signal */
  constructor(options, display, signal) {
    this.#options = options;
    this.#display = display;
    this.#signal = signal;
    this.#autoPlay = new AutoPlay(options.variant);
    this.prediction = new Prediction({
      ...options,
      onChange: display.redraw,
      onRefusal: (text) => this.refuse(text),
    });
    signal.addEventListener("abort", () => clearTimeout(this.#settling));
  }

  get won() {
    const { state } = this.prediction;
    return state !== null && cardsHome(state.position) === packSize(this.#options.variant);
  }

  /** The position, if a move can be made in it. */
  get playable() {
    const { state } = this.prediction;
    return this.active && state && !state.stale && !this.won ? state.position : null;
  }

  /** How the game stood when the cards last settled, if that is proved. */
  get outlook() {
    return this.playable && this.#outlook;
  }

  get canUndo() {
    return this.active && !this.won && this.#undoable > 0;
  }

  get #undoable() {
    return this.prediction.state?.undoable ?? 0;
  }

  get canRestart() {
    return this.#options.undo === "free" && this.playable !== null && this.prediction.state?.seq !== 0;
  }

  /** @param {Move[]} moves @param {Move} meant the one move that the player made, for which `moves` are the steps */
  play(moves, meant) {
    const position = this.playable;
    if (!position) return;
    this.#display.notices.clearLine();
    this.#autoPlay.playerMoved(position, meant);
    if (meant.source === STOCK) {
      // A quick draw must not bury a card that auto-play was about to take.
      this.#playSafeCards();
      sound("draw");
      const known = describeKnownDraw(this.#options.variant, this.playable ?? position);
      if (known) announce(known);
    } else {
      soundMove(position, meant);
      announce(describePlay(this.#options.variant, position, meant));
    }
    this.#autoPlay.record("player", this.#undoable);
    this.prediction.act({ type: "move", moves });
  }

  undo() {
    if (!this.active || this.won) return;
    if (!this.canUndo) return this.refuse(this.#whyNoUndo());
    this.#display.putBack();
    this.#display.notices.clearLine();
    for (let left = this.#autoPlay.undo(this.#undoable); left > 0; left--)
      this.prediction.act({ type: "undo" });
    sound("undo");
    announce(t("table.undone"));
  }

  async restart() {
    if (!this.canRestart) return;
    const question = {
      title: t("table.restart.title"),
      text: t("table.restart.text"),
      yes: t("tool.restart"),
    };
    if (!(await ask({ ...question, signal: this.#signal })) || !this.playable) return;
    this.#autoPlay.reset("idle");
    this.#outlook = null;
    this.prediction.act({ type: "restart" });
    sound("deal");
    announce(t("table.restarted"));
  }

  sendAllHome() {
    const position = this.playable;
    const moves = position && finishingLine(this.#options.variant, position);
    if (moves) this.prediction.act({ type: "move", moves });
    else if (position) this.#display.notices.say(t("cannot.sendAllHome"));
  }

  toggleAutoPlay() {
    const on = !prefs.get("autoPlay");
    prefs.set("autoPlay", on);
    this.#display.notices.say(t(on ? "table.autoPlay.on" : "table.autoPlay.off"));
    this.#autoPlay.reset("armed");
    this.settleSoon();
  }

  async hint() {
    const { requestHint, variant } = this.#options;
    const { notices, putBack, isHolding, highlight } = this.#display;
    putBack();
    this.#playSafeCards();
    if (!requestHint || !this.playable) return;
    if (outlookOf(variant, this.playable) === "deadEnd") return notices.say(t("table.noHint"));
    if (!this.prediction.connected) return this.refuse(t("cannot.hintOffline"));
    const hint = await requestHint(this.#signal).catch((error) => {
      if (!this.#signal.aborted) notices.say(error.message);
    });
    // The player may have moved on while the server thought.
    const position = this.playable;
    if (!hint || !position || hint.seq !== this.prediction.state?.seq || isHolding()) return;
    const move = hint.move && parseMove(hint.move);
    if (!move || refusal(variant, position, move)) return notices.say(t("table.noHint"));
    highlight(move);
    notices.say(t("table.hint", { move: describeMove(variant, position, move) }));
  }

  /** @param {string} text why what the player tried cannot be done */
  refuse(text) {
    this.#display.notices.say(text);
    sound("refuse");
  }

  /** Once the cards have been still for a moment, auto-plays, or else works out how the game stands. */
  settleSoon() {
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => {
      if (this.#display.isHolding() || this.#playSafeCards()) return;
      const position = this.playable;
      this.#outlook = position && outlookOf(this.#options.variant, position);
      this.#display.redraw();
    }, SETTLE_MS);
  }

  #whyNoUndo() {
    const { undo, variant } = this.#options;
    if (undo !== "safe") return t(`cannot.undo.${undo}`);
    if (rulesOf(variant).faceDown) return t("cannot.undo.shown");
    return t(hasStock(variant) ? "cannot.undo.safe" : "cannot.undo.free");
  }

  /** @returns {boolean} whether any card went home */
  #playSafeCards() {
    const position = this.playable;
    const moves = position ? this.#autoPlay.moves(position) : [];
    if (!position || moves.length === 0) return false;
    soundMove(position, moves[0]);
    if (moves.length > 1) announce(t("table.autoPlayed.several", { count: moves.length }));
    else
      announce(
        t("table.autoPlayed", { announcement: describePlay(this.#options.variant, position, moves[0]) }),
      );
    this.#autoPlay.record("auto-play", this.#undoable);
    return this.prediction.act({ type: "move", moves });
  }
}
