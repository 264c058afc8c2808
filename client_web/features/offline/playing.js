/** An offline game at the card table, which gets from the game the answers that a server would give. */

import { formatClock, gameName, t } from "../../i18n/index.js";
import { every } from "../../lib/timers.js";
import { createTable } from "../../table/table.js";
import { button, iconButton } from "../../ui/buttons.js";
import { brand, setTitle } from "../../ui/page.js";
import { openPreferences } from "../../ui/preferences.js";
import { element, h, render } from "../../ui/render.js";

/** @import { ActionMessage } from "../../net/letters.js" */
/** @import { OfflineGame } from "./game.js" */

/** @typedef {{ onPause: () => void, onFinish: () => void, onWin: () => void, signal: AbortSignal }} Handlers */

const RACE = "offline";
const TICK_MS = 200;

/** @param {HTMLElement} container @param {OfflineGame} game @param {Handlers} handlers */
function mountTable(container, game, { onPause, onFinish, onWin, signal }) {
  const { run } = game;
  const { variant } = run;
  /** The table expects no answer before it has shown the action. @param {() => void} answer */
  const soon = (answer) => queueMicrotask(() => signal.aborted || answer());

  /** @param {ActionMessage} message */
  function send(message) {
    const action = message.type === "move" ? message.moves.join(" ") : message.type;
    game.act(action);
    const { board, won, shown } = run;
    soon(() => {
      if (message.type === "move") table.receive({ type: "ack", race: RACE, seq: board.seq, cards: shown });
      else table.receive({ type: "board", race: RACE, player: "", board });
      if (won) onWin();
    });
  }

  const table = createTable(container, {
    variant,
    race: RACE,
    undo: "free",
    uplink: { send, unsent: () => [], withdraw() {}, sync: () => soon(() => table.load(run.board)) },
    onPause,
    onFinish,
  });
  table.load(run.board);
  signal.addEventListener("abort", () => table.destroy());
}

/** @param {HTMLElement} root @param {OfflineGame} game @param {Handlers} handlers */
export function showPlaying(root, game, handlers) {
  const { onPause, onFinish, signal } = handlers;
  const { variant } = game.run;
  const table = element("div", { class: "offline-table" });
  const clock = element("p", { class: "offline-clock", role: "timer", "aria-label": t("clock.label") });
  const title = h(
    "div",
    { class: "offline-title" },
    h("h1", null, gameName(variant)),
    h("p", { class: "muted" }, t("deal.known")),
  );
  const bar = [
    brand(),
    h("div", { class: "offline-status" }, clock, title),
    iconButton("pause", t("pause.pause"), onPause, { "aria-keyshortcuts": "P" }),
    button(t("race.finish"), onFinish, { kind: "small", icon: "flag" }),
    iconButton("sliders", t("prefs.title"), openPreferences),
  ];
  render(
    root,
    h("div", { class: "offline-game" }, h("header", null, bar), h("main", { tabindex: -1 }, table)),
  );
  setTitle(gameName(variant));
  every(TICK_MS, () => render(clock, formatClock(game.playedMs)), signal);
  mountTable(table, game, handlers);
}
