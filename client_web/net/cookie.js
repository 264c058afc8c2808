/**
 * Has the server keep the token in a cookie too. Safari empties a site's storage after a week without a visit, but
 * keeps a cookie that the server has set. A hello with no token then falls back on it.
 */

import { withBase } from "../lib/site.js";

/** Sets the cookie once for each token in the life of a page, so every visit renews it. @param {import("./connection.js").Connection} connection */
export function keepTokenInCookie(connection) {
  let kept = "";
  connection.on("welcome", async ({ token }) => {
    if (token === kept) return;
    const response = await fetch(withBase("/api/session"), {
      method: "POST",
      headers: { "Impatience-Token": token },
      // Under the page's own policy, which is to send no referrer, some browsers would withhold the Origin too.
      referrerPolicy: "strict-origin",
      keepalive: true,
    }).catch(() => null);
    if (response?.ok) kept = token;
  });
}
