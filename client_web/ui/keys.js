/** Keyboard shortcuts, whatever the layout. */

/** Hebrew has an apostrophe in the place of W. No Latin layout does. */
const HEBREW_W = { code: "KeyW", key: "'" };

/**
 * The key as a shortcut names it: "d", "?" or "ArrowLeft". A Latin layout goes by the letter, wherever it puts it.
 * Any other goes by the place, as its keys also carry the letters of QWERTY.
 * @param {Pick<KeyboardEvent, "key" | "code">} event
 */
export function shortcutKey({ key, code }) {
  const typed = key.replace("؟", "?");
  const place = /^Key([A-Z])$/.exec(code)?.[1];
  // "Process" is a key that an input method has taken.
  const foreign = /[^ -~\p{Script=Latin}]/u.test(typed) || typed === "Process";
  if (place && (foreign || (code === HEBREW_W.code && key === HEBREW_W.key))) return place.toLowerCase();
  return typed.length === 1 ? typed.toLowerCase() : typed;
}
