/** Loading modules together with their style sheets. */

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Adds a style sheet to the page, once. Call it at the top of the module that needs the sheet, spelled exactly so,
 * because the server looks for it to preload the sheet: `useStyles(import.meta.resolve("./lobby.css"))`.
 * @param {string} href
 */
export function useStyles(href) {
  if (sheets.has(href)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  const loading = new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
  loading.catch(() => console.warn(`${href} did not load.`));
  sheets.set(href, loading);
  document.head.append(link);
}

/**
 * Waits for a lazy import and for the style sheets that it uses: `await withStyles(import("./race.js"))`.
 * @template Module @param {Promise<Module>} importing
 */
export async function withStyles(importing) {
  const module = await importing;
  await Promise.all(sheets.values());
  return module;
}

/**
 * Loads what the player is likely to need next, once the page has nothing better to do.
 * @param {() => Promise<unknown>} load
 */
export function loadWhenIdle(load) {
  // A failure is reported when the module is really needed.
  const start = () => load().catch(() => {});
  if (typeof requestIdleCallback === "function") requestIdleCallback(start, { timeout: 1000 });
  else setTimeout(start, 100);
}
