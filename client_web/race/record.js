/** A finished race's record, and the pages for when there is none to be had. */

import { link, messagePage, waitingPage } from "../legacy/frame.js";
import { button } from "../legacy/icons.js";
import { Refusal } from "../net/refusal.js";

/**
 * @typedef {object} Run
 * @property {string} player
 * @property {string} name
 * @property {string | null} bot
 * @property {"won" | "lost" | "finished"} status
 * @property {number} place
 * @property {number} home the most that were ever home
 * @property {number} time_ms when they first were
 * @property {number} ended_ms
 * @property {string[]} moves
 * @property {[ms: number, action: string][]} timeline
 */

/**
 * @typedef {object} RaceRecord
 * @property {string} race
 * @property {string} variant
 * @property {string} seed
 * @property {string} commitment
 * @property {"free" | "safe" | "none"} undo
 * @property {string | null} daily
 * @property {number} started_at
 * @property {number} duration_ms
 * @property {string[][]} tableau
 * @property {string[]} stock
 * @property {Run[]} players
 */

/** A record never changes, and one is wanted by several screens in a row. @type {RaceRecord | null} */
let latest = null;

/** @param {string} race */
export const recordUrl = (race) => `/api/races/${encodeURIComponent(race)}`;

/** @param {string} race @param {AbortSignal} signal @returns {Promise<RaceRecord>} @throws {Refusal | TypeError} */
export async function fetchRecord(race, signal) {
  if (latest?.race === race) return latest;
  const response = await fetch(recordUrl(race), { signal });
  const body = await response.json();
  if (!response.ok) throw new Refusal(body);
  latest = body;
  return body;
}

/**
 * The record of the page's `:race`. Without one, this fills `root` with the reason and gives null.
 * @param {HTMLElement} root @param {import("../ui/page.js").PageContext} ctx @param {string} noun "replay" or "ghost"
 */
export async function openRecord(root, { connection, params, signal, navigate }, noun) {
  waitingPage(root, `Loading the ${noun}…`);
  try {
    const [record] = await Promise.all([fetchRecord(params.race, signal), connection.welcomed]);
    return signal.aborted ? null : record;
  } catch (error) {
    if (signal.aborted) return null;
    const { code, message } =
      error instanceof Refusal ? error : { code: "", message: "The server could not be reached." };
    const again = button("Try again", () => navigate(location.pathname + location.search), {
      kind: "primary",
    });
    const home = link("Home", "/");
    if (code === "not_found")
      messagePage(
        root,
        "No such race",
        "Check the link. A race is kept for a while, but not for ever.",
        home,
      );
    else if (code === "not_allowed") messagePage(root, `No ${noun} yet`, message, again, home);
    else messagePage(root, `The ${noun} did not load`, message, again, home);
    return null;
  }
}
