/**
 * The tournaments that this browser has entered. Their rounds come to it on whichever page it shows.
 * The server seats the socket that last asked to attend, so a tab asks again whenever it is looked at.
 *
 *   attendance.add(code)                       the player is in this one
 *   attendance.on("summons", (code) => ...)    the socket has been seated in that room
 */

import { Emitter } from "../lib/emitter.js";
import { storage } from "../lib/storage.js";
import { Refusal } from "./refusal.js";

/** @typedef {{ summons: string }} AttendanceEvents */

const KEY = "impatience.tournaments";
/** As many as the server keeps for a socket. */
const MOST = 8;
const RETRY_MS = 2000;

/** @extends {Emitter<AttendanceEvents>} */
export class Attendance extends Emitter {
  /** The room of a round that the player has gone away from, and is not to be dragged back to. */
  walkedOutOf = "";
  /** Those that this tab has asked about, and whether it was told that the player is in. @type {Map<string, boolean>} */
  #asked = new Map();
  #connection;

  /** @param {import("./connection.js").Connection} connection @param {boolean} resumes whether to take up the stored ones */
  constructor(connection, resumes) {
    super();
    this.#connection = connection;
    const askAgain = () => {
      const stored = resumes && !document.hidden ? storage.getList(KEY) : [];
      const own = [...this.#asked].filter(([, isIn]) => isIn).map(([code]) => code);
      for (const code of new Set([...stored, ...own])) this.#ask(code);
    };
    connection.on("welcome", askAgain);
    document.addEventListener("visibilitychange", () => document.hidden || askAgain());
    connection.on("room", ({ kind, code, boards, players }) => {
      const status = players.find(({ player }) => player === connection.player)?.status;
      const isWanted = kind === "round" && !boards && (status === "waiting" || status === "playing");
      if (isWanted && code !== this.walkedOutOf) this.emit("summons", code);
    });
  }

  /** @param {string} code */
  add(code) {
    if (!this.#asked.get(code)) this.#ask(code);
  }

  /** For a list, of which the player may have entered some on another device. @param {import("./protocol.js").TournamentSummary[]} tournaments */
  addIfEntered(tournaments) {
    const unfinished = tournaments.filter(({ phase }) => phase !== "finished");
    const soonest = unfinished.toSorted((a, b) => (a.starts_at ?? 0) - (b.starts_at ?? 0)).slice(0, MOST);
    for (const { code } of soonest) if (!this.#asked.has(code)) this.#ask(code);
  }

  /** @param {string} code */
  async #ask(code) {
    this.#asked.set(code, true);
    try {
      const { phase, you } = await this.#connection.request({ type: "attend_tournament", code });
      this.#note(code, phase !== "finished" && you.status === "in");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!error.passing) this.#note(code, false);
      // After a lost connection, the next welcome asks again.
      else if (error.code !== "connection_lost") setTimeout(() => this.#ask(code), RETRY_MS);
    }
  }

  /** @param {string} code @param {boolean} isIn */
  #note(code, isIn) {
    this.#asked.set(code, isIn);
    const others = storage.getList(KEY).filter((other) => other !== code);
    storage.setList(KEY, isIn ? [...others, code].slice(-MOST) : others);
  }
}
