// @ts-nocheck
/** The race screen's menu, and the dialogs that it opens. */

import { leave } from "./actions.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { switchField } from "./fields.js";
import { dealLabel } from "./format.js";
import { button } from "./icons.js";
import { openInvite, openWatchLink } from "./links.js";
import { openPreferences } from "./preferences.js";
import { createRoster } from "./roster.js";

/** @import { Variant } from "../net/protocol.js" */
/** @import { RoomContext } from "./context.js" */

/** @param {Variant} variant @param {AbortSignal} signal */
export async function openRules(variant, signal) {
  const { rulesContent } = await import("../table/rules-page.js");
  if (!signal.aborted) openDialog(variant.name, [rulesContent(variant)], { kind: "wide", signal });
}

/** @param {RoomContext} ctx */
function openPlayers(ctx) {
  const open = new AbortController();
  const locked = switchField(
    "Lock the room",
    (locked) => ctx.command({ type: "configure", locked }),
    "Nobody new can take a seat.",
  );
  locked.set(Boolean(ctx.rooms.current?.settings.locked));
  const isHost = ctx.rooms.current?.host === ctx.connection.player;
  const dialog = openDialog(
    "Players",
    [createRoster({ ...ctx, signal: open.signal }), isHost && locked.element],
    ctx,
  );
  dialog.addEventListener("close", () => open.abort());
}

/** @param {RoomContext} ctx */
export function openMenu(ctx) {
  const room = ctx.rooms.current;
  if (!room) return;
  const variant = ctx.connection.variant(room.variant);

  /** @param {string} label @param {import("./icons.js").IconName} icon @param {() => unknown} action */
  function item(label, icon, action) {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { kind: "quiet", icon });
  }

  const items = [
    item("Rules", "book", () => openRules(variant, ctx.signal)),
    item("Preferences", "sliders", openPreferences),
    !room.solo && item("Players", "people", () => openPlayers(ctx)),
    !room.solo && item("Invite", "qr", () => openInvite(ctx)),
    !room.daily && room.settings.spectators !== "off" && item("Watch link", "eye", () => openWatchLink(ctx)),
    item("Leave", "leave", () => leave(ctx)),
  ];
  const facts = [dealLabel(room), !room.solo && `Room ${room.code}`].filter(Boolean).join(" · ");
  const commitment = h(
    "p",
    { class: "detail" },
    "Commitment to the seed: ",
    h("code", null, room.commitment),
  );
  const dialog = openDialog(
    variant.name,
    [h("p", { class: "small muted" }, facts), h("div", { class: "menu" }, items), commitment],
    ctx,
  );
}
