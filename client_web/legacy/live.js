// @ts-nocheck
/** Keeping elements current without rebuilding them, which would lose the focus or a click in progress. */

/** @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Calls `tick` now and every `ms`, until the signal aborts. @param {number} ms @param {() => void} tick @param {AbortSignal} signal */
export function every(ms, tick, signal) {
  const timer = setInterval(tick, ms);
  signal.addEventListener("abort", () => clearInterval(timer));
  tick();
}

/**
 * Returns a function that makes `parent`'s children match a list, building only the items that have changed.
 * @template Item plain data, different for each child
 * @param {Element} parent
 * @param {(item: Item) => Element} build
 * @returns {(items: Item[]) => void}
 */
export function liveList(parent, build) {
  /** @type {Map<string, Element>} */
  let built = new Map();
  return (items) => {
    const before = built;
    built = new Map();
    for (const item of items) {
      const key = JSON.stringify(item);
      built.set(key, before.get(key) ?? build(item));
    }
    arrange(parent, [...built.values()]);
  };
}

/** Like replaceChildren, but leaves alone those already in place. @param {Element} parent @param {Element[]} children */
export function arrange(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
