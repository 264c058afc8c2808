/**
 * Takes an entrant to each round of their tournaments, from whichever page this tab shows by then.
 * The server seats the socket that has last asked to attend, so a tab asks again whenever it is looked at.
 */

import { currentPath } from "../lib/site.js";
import { Refusal } from "../net/refusal.js";

/** @typedef {Pick<import("../ui/page.js").PageContext, "connection" | "navigate">} Services */

const RETRY_MS = 2000;

/** @type {Set<string>} */
const attended = new Set();
let isListening = false;
/** The room of a round that the player has gone away from, and is not to be dragged back to. */
let walkedOutOf = "";

/** @param {Services} services @param {string} code */
async function askToAttend(services, code) {
  try {
    const { phase, you } = await services.connection.request({ type: "attend_tournament", code });
    if (phase === "finished" || you.status !== "in") attended.delete(code);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!error.passing) attended.delete(code);
    // After a lost connection, the next welcome asks again.
    else if (error.code !== "connection_lost") setTimeout(() => askToAttend(services, code), RETRY_MS);
  }
}

/** @param {Services} services */
function listen(services) {
  const { connection, navigate } = services;
  const askAgain = () => [...attended].map((code) => askToAttend(services, code));
  connection.on("welcome", askAgain);
  document.addEventListener("visibilitychange", () => document.hidden || askAgain());
  connection.on("room", ({ kind, code, boards, players }) => {
    const status = players.find(({ player }) => player === connection.player)?.status;
    const isWanted = kind === "round" && !boards && (status === "waiting" || status === "playing");
    if (!isWanted || walkedOutOf === code || currentPath() === `/r/${code}`) return;
    navigate(`/r/${code}`, { replace: currentPath().startsWith("/r/") });
  });
}

/** @param {string} room */
export function walkOutOf(room) {
  walkedOutOf = room;
}

/** @param {Services} services @param {string} code */
export function attend(services, code) {
  if (!isListening) listen(services);
  isListening = true;
  if (attended.has(code)) return;
  attended.add(code);
  askToAttend(services, code);
}
