/** localStorage, for browsers that may refuse it. Then nothing is remembered, and play goes on. */

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(`impatience.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value null forgets it */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`impatience.${key}`);
    else localStorage.setItem(`impatience.${key}`, value);
  } catch {
    // Storage is blocked or full.
  }
}
