/** Solo games that need no server, and that no server hears of. */

import { SoloRun } from "../../games/solo-run.js";
import { t } from "../../i18n/index.js";
import { storage } from "../../lib/storage.js";
import { OFFLINE_GAME_KEY } from "../../race/offline-game.js";
import { announce, clearAnnouncements } from "../../ui/announce.js";
import { ask } from "../../ui/dialog.js";
import { shortcutKey } from "../../ui/keys.js";
import { useStyles } from "../../ui/loading.js";
import { focusMain, showNotLoaded, showPage } from "../../ui/page.js";
import { GRADES, loadDeals, takeSeed } from "./deals.js";
import { OfflineGame } from "./game.js";
import { choicePanel, pausePanel, resultPanel } from "./panels.js";
import { showPlaying } from "./playing.js";

useStyles(import.meta.resolve("./offline.css"));

/** @import { Stock } from "./deals.js" */
/** @import { Choice } from "./panels.js" */

const CHOICE_KEY = "impatience.offline.choice";

/** @param {Stock[]} stocks @returns {Choice} */
function lastChoice(stocks) {
  const { id, grade } = storage.getParsed(CHOICE_KEY) ?? {};
  return {
    stock: stocks.find(({ variant }) => variant.id === id) ?? stocks[0],
    grade: GRADES.includes(grade) ? grade : "medium",
  };
}

/** @param {HTMLElement} root @param {import("../../ui/page.js").PageContext} ctx */
export async function mount(root, { signal }) {
  const stocks = await loadDeals();
  if (signal.aborted) return;
  if (stocks) showScreens(root, stocks, signal);
  else showNotLoaded(root);
}

/** @param {HTMLElement} root @param {Stock[]} stocks @param {AbortSignal} pageSignal */
function showScreens(root, stocks, pageSignal) {
  let screen = new AbortController();
  /** The game last at the table. @type {OfflineGame | null} */
  let played = null;

  /** Ends the screen on show. @returns {AbortSignal} that of the next */
  function nextScreen() {
    screen.abort();
    screen = new AbortController();
    return screen.signal;
  }

  /** @param {string} title @param {import("../../ui/render.js").Child} panel */
  function showPanel(title, panel) {
    showPage(root, { title }, panel);
    root.querySelector("main")?.querySelector("button")?.focus({ preventScroll: true });
  }

  /** @param {(game: OfflineGame) => void} show */
  function showStored(show) {
    played = null;
    const game = OfflineGame.load(stocks.map(({ variant }) => variant));
    if (game) show(game);
    else choose();
  }

  function choose() {
    nextScreen();
    /** @param {Choice} choice */
    function panel(choice) {
      const { stock, grade } = choice;
      return choicePanel(stocks, choice, change, () => start(stock.variant, takeSeed(stock, grade)));
    }
    /** @param {Choice} choice */
    function change(choice) {
      storage.set(CHOICE_KEY, JSON.stringify({ id: choice.stock.variant.id, grade: choice.grade }));
      showPage(root, { title: t("home.offline") }, panel(choice));
    }
    showPanel(t("home.offline"), panel(lastChoice(stocks)));
  }

  /** @param {Stock["variant"]} variant @param {string} seed */
  function start(variant, seed) {
    play(new OfflineGame(new SoloRun(variant, seed)));
  }

  /** @param {OfflineGame} game */
  function play(game) {
    const signal = nextScreen();
    const onPause = () => pause(game);
    played = game;
    game.resume();
    showPlaying(root, game, { onPause, onFinish: () => finish(game), onWin: () => end(game), signal });
    focusMain(root);
    // A phone may end a hidden page without another word, so the clock is stopped and stored now.
    document.addEventListener("visibilitychange", () => document.hidden && onPause(), { signal });
    addEventListener("pagehide", onPause, { signal });
  }

  /** @param {OfflineGame} game */
  function pause(game) {
    const signal = nextScreen();
    // Another tab may have played on while this one was frozen.
    const resume = () => showStored(play);
    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const isPlain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
      if (isPlain && shortcutKey(event) === "p" && !document.querySelector("dialog[open]")) resume();
    }
    game.pause();
    showPanel(
      t("pause.title"),
      pausePanel(game, resume, () => finish(game)),
    );
    // Not at once: the key that has paused the game may still be on its way up the document.
    setTimeout(() => document.addEventListener("keydown", onKey, { signal }));
    clearAnnouncements(); // They name cards.
    announce(t("pause.title"));
  }

  /** @param {OfflineGame} game */
  async function finish(game) {
    const question = { title: t("finish.title"), text: t("offline.finish"), yes: t("race.finish") };
    if (await ask({ ...question, signal: screen.signal })) end(game);
  }

  /** @param {OfflineGame} game */
  function end(game) {
    const { variant, seed } = game.run;
    nextScreen();
    game.end();
    showPanel(
      t("results.title"),
      resultPanel(game, choose, () => start(variant, seed)),
    );
  }

  showStored(pause);
  // Another tab has taken the game over, and this one must not store an older state on top.
  storage.watch(OFFLINE_GAME_KEY, () => pageSignal.aborted || showStored(pause));
  pageSignal.addEventListener("abort", () => {
    played?.pause();
    screen.abort();
  });
}
