/** Keeping a JSON route, or the player's profile, current. Both rest while the tab is hidden or offline. */

import { Refusal } from "../../net/refusal.js";

/** @import { PageContext } from "../../ui/page.js" */
/** @typedef {Pick<PageContext, "connection" | "signal">} Scope */

const DOCUMENT_MS = 3000;
const PROFILE_MS = 15_000;

/** Calls `ask` now, every so often, and on coming back. @param {Scope} scope @param {number} ms @param {() => unknown} ask */
function repeat({ connection, signal }, ms, ask) {
  if (signal.aborted) return;
  const askIfUseful = () => !document.hidden && connection.state === "open" && connection.available && ask();
  const timer = setInterval(askIfUseful, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  connection.on("link", askIfUseful, signal);
  document.addEventListener("visibilitychange", askIfUseful, { signal });
  ask();
}

/**
 * The browser asks with the ETag that it has, so an unchanged document costs a 304.
 * @param {Scope} scope
 * @param {string} url
 * @param {(document: any) => void} onChange
 * @param {(refusal: Refusal) => void} [onRefusal]
 */
export function followDocument(scope, url, onChange, onRefusal) {
  const { signal } = scope;
  let shown = "";
  let busy = false;
  repeat(scope, DOCUMENT_MS, async () => {
    if (busy) return;
    busy = true;
    // A broken link is the banner's to tell of, and what is on show stays until the next try.
    const response = await fetch(url, { signal }).catch(() => null);
    const text = await response?.text().catch(() => "");
    busy = false;
    const isOurs = response?.headers.get("Content-Type")?.includes("json");
    if (!text || !isOurs || text === shown || signal.aborted) return;
    shown = text;
    if (response?.ok) onChange(JSON.parse(text));
    else onRefusal?.(new Refusal(JSON.parse(text)));
  });
}

/**
 * Returns a function that asks again at once.
 * @param {Scope} scope
 * @param {(profile: import("./documents.js").Profile) => void} onChange
 */
export function followProfile(scope, onChange) {
  const { connection, signal } = scope;
  const ask = () => void connection.send({ type: "profile" });
  let shown = "";
  connection.on(
    "profile",
    (profile) => {
      const text = connection.player + JSON.stringify(profile);
      if (text !== shown) onChange(profile);
      shown = text;
    },
    signal,
  );
  repeat(scope, PROFILE_MS, ask);
  return ask;
}
