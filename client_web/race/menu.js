/** The menu of a player who is in a race, and the dialogs that it opens. */

import { facts, gameName, rich, t } from "../i18n/index.js";
import { openRules } from "../table/rules/sheet.js";
import { button } from "../ui/buttons.js";
import { openDialog } from "../ui/dialog.js";
import { openPreferences } from "../ui/preferences.js";
import { h } from "../ui/render.js";
import { leave } from "./actions.js";
import { termsLabel } from "./labels.js";
import { openInviteLink, openWatchLink } from "./links.js";
import { roster } from "./roster.js";
import { createSettingsDraft, lockSwitch } from "./settings.js";

/** @import { Room } from "../net/protocol.js" */
/** @import { RoomContext } from "./screens.js" */

/** @param {RoomContext} ctx */
function openPlayers(ctx) {
  const { connection, rooms, signal } = ctx;
  const draft = createSettingsDraft(ctx, () => dialog.redraw());
  function content() {
    const room = rooms.current;
    return (
      room && [roster(ctx, room), room.host === connection.player && !room.patron && lockSwitch(draft, room)]
    );
  }
  const dialog = openDialog(t("room.players"), content, { signal });
  rooms.on("change", dialog.redraw, dialog.closed);
}

/** @param {RoomContext} ctx @param {Room} room */
export function openMenu(ctx, room) {
  const { connection, signal } = ctx;
  const variant = connection.variant(room.variant);

  /** @param {string} label @param {import("../ui/buttons.js").IconName} icon @param {() => unknown} action */
  function item(label, icon, action) {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { kind: "quiet", icon });
  }

  const watchable = !room.daily && room.settings.spectators !== "off";
  const items = [
    item(t("site.rules"), "book", () => openRules(variant, signal)),
    item(t("prefs.title"), "sliders", openPreferences),
    !room.solo && item(t("room.players"), "people", () => openPlayers(ctx)),
    room.kind === "friends" && item(t("room.invite"), "qr", () => openInviteLink(ctx, room)),
    watchable && item(t("links.watch"), "eye", () => openWatchLink(ctx, room)),
    item(t("room.leave"), "leave", () => leave(ctx)),
  ];
  const content = [
    h(
      "p",
      { class: "small muted" },
      facts(
        termsLabel(room),
        room.kind === "friends" && !room.patron && t("room.title", { code: room.code }),
      ),
    ),
    h("div", { class: "menu" }, items),
    h("p", { class: "detail" }, rich("menu.commitment", { hash: h("code", null, room.commitment) })),
  ];
  const dialog = openDialog(gameName(variant), content, { signal });
}
