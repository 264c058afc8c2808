/** The home page's listed rooms: seats to take, and races to watch. */

import { facts, gameName, t } from "../../i18n/index.js";
import { linkButton } from "../../ui/buttons.js";
import { nameInText, playerName } from "../../ui/names.js";
import { h } from "../../ui/render.js";

/** @import { Connection } from "../../net/connection.js" */
/** @import { Listing } from "../../net/protocol.js" */

/** @param {Connection} connection @param {Listing} listing */
function row(connection, { code, watch_code, variant, host, host_is_program, players, watchers, rated }) {
  const name = nameInText({ name: host, program: host_is_program });
  const about = facts(
    gameName(connection.variant(variant)),
    rated && t("settings.rated"),
    t("listings.players", { count: players }),
    watchers && t("room.watching", { count: watchers }),
  );
  return h(
    "li",
    { key: code ?? watch_code },
    h("div", null, playerName(host, host_is_program), h("small", { class: "detail" }, about)),
    // Whoever watches by the room's own code is offered a seat there.
    watch_code &&
      linkButton(t("room.watch"), `/w/${code ?? watch_code}`, {
        kind: code ? "small quiet" : "small",
        "aria-label": t("listings.watch", { name }),
      }),
    code &&
      linkButton(t("home.join"), `/r/${code}`, { kind: "small", "aria-label": t("listings.join", { name }) }),
  );
}

/** @param {Connection} connection @param {Listing[]} listed */
export function listings(connection, listed) {
  /** @param {string} title @param {Listing[]} rooms */
  const section = (title, rooms) =>
    rooms.length > 0 &&
    h(
      "section",
      { class: "panel listings" },
      h("h2", null, title),
      h(
        "ul",
        null,
        rooms.map((room) => row(connection, room)),
      ),
    );
  return h(
    "div",
    { class: "columns" },
    section(
      t("listings.toJoin"),
      listed.filter(({ code }) => code),
    ),
    section(
      t("listings.toWatch"),
      listed.filter(({ code }) => !code),
    ),
  );
}

/** @param {import("../../ui/page.js").PageContext} ctx @param {(listed: Listing[]) => void} onChange */
export function followListings({ connection, signal }, onChange) {
  let following = new AbortController();
  function followWhileSeen() {
    following.abort();
    following = new AbortController();
    if (document.hidden || signal.aborted) return;
    connection.follow(
      { type: "follow_rooms" },
      { signal: following.signal, onUpdate: ({ rooms }) => onChange(rooms) },
    );
  }
  document.addEventListener("visibilitychange", followWhileSeen, { signal });
  signal.addEventListener("abort", followWhileSeen);
  followWhileSeen();
}
