/** /r/<code>: takes the seat, then shows whichever screen the room's state calls for. */

import { t } from "../../i18n/index.js";
import { replaceAddress } from "../../lib/site.js";
import { after } from "../../lib/timers.js";
import { roomCode } from "../../net/codes.js";
import { Refusal } from "../../net/refusal.js";
import { createCommand } from "../../race/actions.js";
import { bookmark, dropBookmark } from "../../race/bookmark.js";
import { createChat } from "../../race/chat.js";
import { followRace, Screens, showSeatTaken } from "../../race/screens.js";
import { toast } from "../../ui/dialog.js";
import { loadWhenIdle, withStyles } from "../../ui/loading.js";
import { showNotLoaded, showWaiting } from "../../ui/page.js";
import { WakeLock } from "../../ui/wake-lock.js";
import { showLobby } from "./lobby.js";
import { showRefusal } from "./refusals.js";
import { unreadResults } from "./unread-results.js";

/** @import { Room } from "../../net/protocol.js" */
/** @import { Screen, SeatContext } from "../../race/screens.js" */
/** @import { PageContext } from "../../ui/page.js" */

/** @typedef {typeof import("./later-screens.js")} LaterScreens */

/** Long enough to see the last cards land before the results come. */
const CELEBRATION_MS = 2200;

export const loadLaterScreens = () => withStyles(import("./later-screens.js"));

/** @type {Screen} */
function showDealing(root, ctx, first) {
  followRace(ctx, first, ({ deal }) => {
    if (deal === "finding") showWaiting(root, t("deal.finding"), t("room.findingDeal"));
    else showWaiting(root, t("room.dealing"));
  });
}

class RoomPage {
  #ctx;
  #code;
  #screens;
  #wakeLock;
  /** The screens after the lobby, once they have been fetched. @type {LaterScreens | null} */
  #later = null;
  #loadFailed = false;
  /** The latest race that the page saw end. Its results stay up, even once a rematch is open, until they are read. @type {Room | null} */
  #results = null;
  #celebrating = false;
  /** The game, if the room is a match. */
  #matchOf = "";
  /** The tournament's page, if the room is a round's. */
  #tournament = "";
  #isLeaving = false;

  /** @param {HTMLElement} root @param {PageContext} ctx @param {string} code */
  constructor(root, ctx, code) {
    const { connection, rooms, signal } = ctx;
    /** @type {SeatContext} */
    const seat = {
      ...ctx,
      chat: createChat(ctx, ({ phase }) => (phase === "running" && !rooms.me ? t("chat.withheld") : "")),
      command: createCommand(ctx),
      playAgain: (same) => this.#playAgain(same),
    };
    this.#ctx = seat;
    this.#code = code;
    this.#screens = new Screens(root, seat);
    this.#wakeLock = new WakeLock(signal);

    rooms.on("change", ({ type }) => (type === "room" || type === "roster") && this.#onChange(type), signal);
    rooms.on("gone", (reason) => this.#turnAway(reason), signal);
    ctx.attendance.on("summons", (room) => (this.#isLeaving ||= room !== code), signal);
    connection.on("status", () => this.#show(), signal);
    connection.on("service", ({ available }) => available && this.#startIfSolo(), signal);
    signal.addEventListener("abort", () => {
      // Whoever walks away from a match before its start would leave the others to race nobody.
      if (this.#matchOf && rooms.current) connection.send({ type: "unqueue" });
      if (rooms.current?.kind === "round") ctx.attendance.walkedOutOf = code;
      rooms.exit();
    });
  }

  /** @param {boolean} next whether a seat in the next race will do */
  async join(next) {
    const { rooms, signal } = this.#ctx;
    // The page before this one may have made the room, or net/head-start.js have joined it.
    if (rooms.current?.code === this.#code) return this.#onChange("room");
    showWaiting(this.#screens.clear(), t("room.takingSeat"));
    try {
      await rooms.enterWhenPossible({ type: "join", code: this.#code, next }, signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal)) throw error;
      this.#turnAway(error.reason ?? error.code, error.message);
    }
  }

  /** @param {"room" | "roster"} cause */
  #onChange(cause) {
    const { current: room, me } = this.#ctx.rooms;
    if (!room) return;
    if (room.kind === "match") this.#matchOf = room.variant;
    if (room.patron?.kind === "tournament") {
      this.#tournament = `/t/${room.patron.code}`;
      this.#ctx.attendance.add(room.patron.code);
    }
    bookmark(room, me?.status === "playing");
    if (cause === "room") this.#startIfSolo();
    if (me && (room.phase === "running" || room.phase === "finished")) unreadResults.add(room.race);
    if (room.phase === "finished") {
      const justWon = this.#screens.current === this.#later?.showRace && me?.status === "won";
      if (justWon && room.race !== this.#results?.race)
        this.#celebrate((room.starts_at ?? 0) + room.paused_ms + (me.time_ms ?? 0));
      this.#results = room;
    }
    this.#show();
  }

  #show() {
    const { current } = this.#ctx.rooms;
    if (!current || this.#celebrating) return;
    if (this.#tournament && current.phase === "finished") return this.#toTournament();
    const [screen, room] = this.#choose(current);
    const isIdle = current.phase === "finished" || current.paused_at !== null || screen === showSeatTaken;
    this.#wakeLock.hold(!isIdle);
    // A lobby is shown without waiting for the card table, which is fetched behind it.
    if (!this.#later && screen !== this.#screens.current) {
      if (screen === showLobby) loadWhenIdle(() => this.#loadAhead());
      else this.#loadLater();
    }
    this.#screens.show(screen ?? (this.#loadFailed ? showNotLoaded : showDealing), room);
  }

  /** @param {Room} room @returns {[Screen<SeatContext> | undefined, Room]} no screen if it has yet to be fetched */
  #choose(room) {
    const { connection, rooms } = this.#ctx;
    const later = this.#later;
    if (connection.state === "taken") return [showSeatTaken, room];
    if (room.phase === "finished") return [later?.showResults, room];
    if (!rooms.me) return [later?.showNextRace, room];
    if (room.phase === "running")
      return [room.paused_at === null ? later?.showRace : later?.showPaused, room];
    if (room.solo && !room.settings.countdown) return [showDealing, room];
    if (room.phase === "countdown") return [later?.showCountdown, room];
    if (room.solo) return [showDealing, room];
    if (!room.host) return [later?.showGathering, room];
    const latest = room.results.at(-1)?.race;
    if (!latest || !unreadResults.has(latest)) return [showLobby, room];
    return this.#results?.race === latest
      ? [later?.showResults, this.#results]
      : [later?.showMissedResults, room];
  }

  /** A round's results are the tournament's. The next round may have called this tab away already. */
  #toTournament() {
    if (!this.#isLeaving) this.#ctx.navigate(this.#tournament, { replace: true });
    this.#isLeaving = true;
  }

  /** If this fails, the screens are asked for again when they are needed. */
  async #loadAhead() {
    this.#later = await loadLaterScreens();
    this.#show();
  }

  async #loadLater() {
    if (this.#loadFailed) return;
    try {
      this.#later = await loadLaterScreens();
    } catch (error) {
      console.warn(error);
      this.#loadFailed = true;
    }
    this.#show();
  }

  /** A solo room has no lobby in which to press Start. */
  #startIfSolo() {
    const { connection, rooms } = this.#ctx;
    const room = rooms.current;
    if (!room?.solo || room.phase !== "lobby" || room.starting) return;
    connection.request({ type: "start" }).catch((refusal) => refusal.temporary || toast(refusal.message));
  }

  /** Keeps the table up while its last cards fly home. @param {number} wonAt by the server's clock */
  #celebrate(wonAt) {
    const { connection, signal } = this.#ctx;
    this.#celebrating = true;
    const end = () => {
      this.#celebrating = false;
      this.#show();
    };
    after(CELEBRATION_MS - Math.max(0, connection.now() - wonAt), end, signal);
  }

  /** @param {boolean} same */
  async #playAgain(same) {
    const { rooms, command } = this.#ctx;
    const room = rooms.current;
    const race = room?.phase === "finished" ? room.race : room?.results.at(-1)?.race;
    if (!race) return;
    // Someone else may have opened the rematch already.
    if (room?.race === race && !(await command({ type: "rematch", race, same }, { insist: true }))) return;
    unreadResults.delete(race);
    this.#show();
  }

  /** @param {string} reason @param {string} [message] */
  #turnAway(reason, message) {
    dropBookmark(this.#code);
    this.#wakeLock.hold(false);
    const root = this.#screens.clear();
    if (this.#tournament) this.#toTournament();
    else if (reason === "left") this.#ctx.navigate("/", { replace: true });
    else if (this.#matchOf && (reason === "called_off" || reason === "reserved")) {
      toast(t(`gathering.${reason}`));
      this.#ctx.navigate(`/find/${this.#matchOf}`, { replace: true });
    } else
      showRefusal(root, reason, {
        ctx: this.#ctx,
        code: this.#code,
        message,
        join: (next) => this.join(next),
      });
  }
}

/** @param {HTMLElement} root @param {PageContext} ctx */
export function mount(root, ctx) {
  const code = roomCode(ctx.params.code);
  if (!code) return showRefusal(root, "no_such_room");
  replaceAddress(`/r/${code}${location.search}`);
  new RoomPage(root, ctx, code).join(ctx.query.has("next"));
}
