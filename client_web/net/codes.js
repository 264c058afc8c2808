/** Room codes, as people type and paste them. */

/** The code in a text, tidied, or null if it is not one. @param {string} text */
export function roomCode(text) {
  const code = text.replace(/%20|[\s\p{Pd}.,)]/gu, "").toUpperCase();
  return /^[A-Z0-9]{4,16}$/.test(code) ? code : null;
}

/** The path that a typed code or a pasted link leads to, or null if it is neither. @param {string} text */
export function roomPath(text) {
  const [, page = "r", typed = text] = /\/([rw])\/([^/?#\s]+)/i.exec(text) ?? [];
  const code = roomCode(typed);
  return code && `/${page.toLowerCase()}/${code}`;
}
