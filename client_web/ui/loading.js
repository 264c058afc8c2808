/** Loading modules together with their style sheets. */

/** Whether each sheet has loaded. @type {Map<string, Promise<boolean>>} */
const sheets = new Map();

/**
 * @param {string} href @param {HTMLLinkElement} [failed] an earlier try, whose place in the cascade it takes
 * @returns {Promise<boolean>}
 */
function addSheet(href, failed) {
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  if (failed) failed.replaceWith(link);
  else document.head.append(link);
  return new Promise((resolve) => {
    link.onload = () => resolve(true);
    link.onerror = () => resolve(false);
  });
}

/**
 * Adds a style sheet to the page, once. Call it at the top of the module that needs the sheet, spelled exactly so,
 * because the server looks for it to preload the sheet: `useStyles(import.meta.resolve("./lobby.css"))`.
 * @param {string} href
 */
export function useStyles(href) {
  if (!sheets.has(href)) sheets.set(href, addSheet(href));
}

/**
 * Waits for a lazy import and for the style sheets that it uses: `await withStyles(import("./race.js"))`.
 * A sheet that failed to load, now or earlier, is tried once more.
 * @template Module @param {Promise<Module>} importing
 */
export async function withStyles(importing) {
  const module = await importing;
  const retryIfFailed = async (/** @type {[string, Promise<boolean>]} */ [href, loading]) => {
    if (await loading) return;
    if (sheets.get(href) === loading) {
      const failed = [...document.querySelectorAll("link")].find(
        (link) => link.rel === "stylesheet" && link.href === href,
      );
      sheets.set(href, addSheet(href, failed));
    }
    if (!(await sheets.get(href))) throw new Error(`${href} did not load.`);
  };
  await Promise.all([...sheets].map(retryIfFailed));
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
