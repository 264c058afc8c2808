/** The home page: one click to a room, a match, a bot or a game alone. */

import { packSize } from "../../games/cards.js";
import { facts, gameName, rich, t } from "../../i18n/index.js";
import { after } from "../../lib/timers.js";
import { pathFor } from "../../net/codes.js";
import { Refusal } from "../../net/refusal.js";
import { dropBookmark, latestRoom, pausedGames, unfinishedRoom } from "../../race/bookmark.js";
import { crowdText, followCrowd } from "../../race/crowd.js";
import { hasOfflineGame, worksOffline } from "../../race/offline-game.js";
import { choicesFor, playSolo, raceBot } from "../../race/quick-play.js";
import { chooseAtHome, homeChoice } from "../../race/usual-game.js";
import { playingCard } from "../../table/card.js";
import { button, icon, linkButton } from "../../ui/buttons.js";
import { toast } from "../../ui/dialog.js";
import { problemLine, textForm } from "../../ui/fields.js";
import { useStyles, withStyles } from "../../ui/loading.js";
import { openRename, playerName } from "../../ui/names.js";
import { showPage } from "../../ui/page.js";
import { h } from "../../ui/render.js";
import { followListings, listings } from "./listings.js";

useStyles(import.meta.resolve("./home.css"));

/** @import { Connection } from "../../net/connection.js" */
/** @import { CrowdUpdate, Variant } from "../../net/protocol.js" */
/** @import { Mode } from "../../race/quick-play.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** @typedef {"friends" | "match" | Mode} Opponents */

/** On a weak signal, a socket may take much longer than this to fail. */
const PATIENCE_MS = 3000;
const FAN = ["TS", "JD", "QC", "KH", "AS"];

const hero = () =>
  h(
    "section",
    { class: "hero" },
    h(
      "div",
      { class: "fan", "aria-hidden": true },
      FAN.map((card, index) => h("div", { style: { "--turn": index - 2 } }, playingCard(card))),
    ),
    h("h1", null, rich("home.headline", { em: (words) => h("em", null, words) })),
    h("p", { class: "muted" }, t("home.pitch")),
  );

/** The first game's family has a row for each, and the other games share one.
 * @param {Variant[]} variants @param {Variant | undefined} chosen @param {(id: string) => void} onChoose */
function gameChooser(variants, chosen, onChoose) {
  const choices = variants.map((variant) => {
    const { id, family } = variant;
    const isMain = family === variants[0].family;
    return h(
      "label",
      { key: id, class: !isMain && "other-game" },
      h("input", {
        type: "radio",
        name: "game",
        value: id,
        checked: variant === chosen,
        onchange: () => onChoose(id),
      }),
      h("b", null, gameName(variant)),
      isMain && h("small", { class: "detail" }, t("home.cards", { count: packSize(variant) })),
    );
  });
  return h("fieldset", { class: "games", "aria-label": t("settings.game") }, choices);
}

/**
 * A button that starts at once, joined to one that shows and changes what it starts.
 * @param {Mode} mode @param {(mode: Mode) => void} play @param {(mode: Mode) => void} onChoose
 */
function quickButton(mode, play, onChoose) {
  const { level, grade } = choicesFor(mode);
  const choices = facts(mode === "bot" && t(`lobby.bot.${level}`), t(`settings.grade.${grade}`));
  return h(
    "div",
    { class: "quick" },
    button(t(mode === "bot" ? "home.raceBot" : "home.playSolo"), () => play(mode), {
      icon: mode === "bot" ? "bot" : "person",
    }),
    button(choices, () => onChoose(mode), {
      kind: "choices",
      icon: "sliders",
      "aria-label": t(`home.choose.${mode}`, { choices }),
      "aria-haspopup": "dialog",
    }),
  );
}

/** @param {Variant | undefined} variant @param {CrowdUpdate | null} crowd */
const crowdLine = (variant, crowd) =>
  h(
    "p",
    { class: "row spread small crowd" },
    h("span", { class: "muted" }, crowd && crowdText(crowd)),
    h("a", { href: `/ladder/${variant?.id ?? ""}` }, t("ladder.title")),
  );

/** @param {boolean} disabled @param {import("../../ui/render.js").Child} crowd @param {(opponents: Opponents) => void} play @param {(mode: Mode) => void} onChoose */
const playButtons = (disabled, crowd, play, onChoose) =>
  h(
    "fieldset",
    { class: "play-buttons", "aria-label": t("site.play"), disabled },
    button(t("home.raceFriends"), () => play("friends"), { kind: "primary large", icon: "people" }),
    button(t("ladder.race"), () => play("match"), { icon: "bolt" }),
    crowd,
    quickButton("bot", play, onChoose),
    quickButton("solo", play, onChoose),
  );

/** @param {string} problem @param {(text: string) => void} onJoin */
function joinForm(problem, onJoin) {
  const input = h("input", {
    class: "input",
    placeholder: t("home.code"),
    "aria-label": t("home.code"),
    autocapitalize: "characters",
    autocomplete: "off",
    spellcheck: "false",
    enterkeyhint: "go",
  });
  return textForm(
    "join",
    onJoin,
    h("div", { class: "joined" }, input, h("button", { class: "button" }, t("home.join"))),
    problemLine(problem),
  );
}

/** @param {Connection} connection */
const ownName = (connection) =>
  h(
    "button",
    {
      type: "button",
      class: "button quiet small identity",
      title: t("rename.open"),
      onclick: () => openRename(connection),
    },
    rich("home.rename", {
      name: playerName(connection.name),
      unseen: (words) => h("span", { class: "visually-hidden" }, words),
    }),
    icon("pencil"),
  );

/** @param {"daily" | "clubs" | "offline"} page @param {import("../../ui/buttons.js").IconName} picture */
const teaser = (page, picture) =>
  h(
    "a",
    { class: "button teaser", href: `/${page}` },
    icon(picture),
    h("span", null, t(`home.${page}`), h("small", { class: "detail" }, t(`home.${page}.detail`))),
    icon("next"),
  );

/** In the place of all that needs a server. */
const offlinePanel = () =>
  h(
    "section",
    { key: "offline", class: "panel stack" },
    h("h2", null, t("connection.unreachable")),
    h("p", { class: "muted" }, t("offline.text")),
    linkButton(t(hasOfflineGame() ? "offline.resume" : "home.offline"), "/offline", {
      kind: "primary large",
      icon: "play",
    }),
  );

/** The code of the room that the player last sat in, if it still has a seat for them. @param {PageContext} ctx */
async function findRoomToReturnTo({ connection, signal }) {
  const code = latestRoom();
  if (!code) return null;
  try {
    const { seated, may_sit } = await connection.request({ type: "peek", code }, { signal });
    return seated || may_sit ? code : null;
  } catch (error) {
    if (error instanceof Refusal && error.code === "no_such_room") dropBookmark(code);
    return null;
  }
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const { connection, rooms, navigate, signal } = ctx;
  const state = {
    game: homeChoice(),
    creating: false,
    waitedLong: false,
    playProblem: "",
    joinProblem: "",
    openRoom: "",
    crowd: /** @type {CrowdUpdate | null} */ (null),
    listed: /** @type {import("../../net/protocol.js").Listing[]} */ ([]),
  };
  const chosen = () => connection.variants.find(({ id }) => id === state.game) ?? connection.variants[0];

  /** @param {Partial<typeof state>} [changes] */
  function update(changes) {
    Object.assign(state, changes);
    const unfinished = unfinishedRoom();
    const resume =
      unfinished && linkButton(t("home.resume"), `/r/${unfinished}`, { kind: "resume", icon: "play" });
    const paused = pausedGames().map(({ code, variant }) => {
      const game = connection.variants.find(({ id }) => id === variant);
      return (
        game &&
        linkButton(t("home.paused", { game: gameName(game) }), `/r/${code}`, {
          kind: "resume",
          icon: "pause",
        })
      );
    });
    const { openRoom } = state;
    const backToRoom =
      openRoom &&
      openRoom !== unfinished &&
      linkButton(t("home.backToRoom", { code: openRoom }), `/r/${openRoom}`, {
        kind: "resume",
        icon: "people",
      });
    const panel = h(
      "section",
      { class: "panel stack" },
      h(
        "div",
        { class: "panel-head" },
        h("h2", null, t("site.play")),
        connection.name && ownName(connection),
      ),
      gameChooser(connection.variants, chosen(), choose),
      playButtons(state.creating, crowdLine(chosen(), state.crowd), play, chooseFor),
      problemLine(state.playProblem),
      joinForm(state.joinProblem, join),
    );
    const online = [
      resume,
      paused,
      backToRoom,
      hasOfflineGame() && linkButton(t("offline.resume"), "/offline", { kind: "resume", icon: "pause" }),
      panel,
      teaser("daily", "calendar"),
      teaser("clubs", "trophy"),
      worksOffline() && teaser("offline", "cards"),
    ];
    // A passing break, such as an upgrade, must not take the panel from under a player's hand.
    const neverReached = !connection.player && (state.waitedLong || connection.state === "reconnecting");
    const isCutOff = neverReached || (connection.state !== "open" && !navigator.onLine);
    const offers = isCutOff && worksOffline() ? [resume, offlinePanel()] : online;
    const home = h("div", { class: "home" }, hero(), h("div", { class: "stack" }, offers));
    showPage(root, {}, home, listings(connection, state.listed));
  }

  /** @param {string} game */
  function choose(game) {
    chooseAtHome(game);
    update({ game });
  }

  /** @param {Mode} mode */
  function chooseFor(mode) {
    withStyles(import("./choices.js")).then(
      ({ openChoices }) => openChoices(mode, { onChange: update, onPlay: () => play(mode), signal }),
      () => toast(t("notLoaded.text")),
    );
  }

  /** @param {string} text */
  function join(text) {
    const path = pathFor(text);
    if (path) navigate(path);
    else update({ joinProblem: t("home.badCode") });
  }

  /** @param {Opponents} opponents */
  async function play(opponents) {
    update({ creating: true, playProblem: "" });
    try {
      await connection.welcomed;
      const variant = chosen().id;
      if (opponents === "match") navigate(`/find/${variant}`);
      else if (opponents === "bot") await raceBot(ctx, variant);
      else if (opponents === "solo") await playSolo(ctx, variant);
      else navigate(`/r/${(await rooms.enter({ type: "create", variant }, signal)).code}`);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      update({ creating: false, playProblem: error.message });
    }
  }

  connection.on("welcome", () => update(), signal);
  connection.on("status", () => update(), signal);
  navigator.serviceWorker?.addEventListener("controllerchange", () => update(), { signal });
  connection.on("renamed", () => update(), signal);
  after(PATIENCE_MS, () => connection.player || update({ waitedLong: true }), signal);
  followListings(ctx, (listed) => update({ listed }));
  followCrowd(ctx, (crowd) => update({ crowd }));
  update();
  findRoomToReturnTo(ctx).then((openRoom) => openRoom && update({ openRoom }));
}
