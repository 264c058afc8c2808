/**
 * English. A text is a whole sentence or label, never a piece of one, since languages order words differently.
 * `{name}` is a parameter, and `<name>…</name>` marks words that the page wraps in an element.
 * An object holds the forms that Intl.PluralRules chooses between, by the parameter `count`.
 */

import { more } from "./en-b.js";

export const language = { tag: "en", locale: "en-GB", direction: "ltr" };

export const messages = /** @type {const} */ ({
  ...more,

  "format.ordinal": { one: "{count}st", two: "{count}nd", few: "{count}rd", other: "{count}th" },
  "format.time": "{clock}.{tenths}",
  "format.seconds": { one: "{count} second", other: "{count} seconds" },
  "format.minutes": { one: "{count} minute", other: "{count} minutes" },
  "format.separator": " · ",

  "game.big-forty": "Big Forty",
  "game.forty-thieves": "Forty Thieves",
  "game.forty-thieves-4": "Forty Thieves, 4 decks",

  "common.cancel": "Cancel",
  "common.close": "Close",
  "common.home": "Home",
  "common.tryAgain": "Try again",

  "site.name": "Impatience",
  "site.title": "Impatience · solitaire races",
  "site.pageTitle": "{page} · Impatience",
  "site.homeLink": "Impatience, home",
  "site.navigation": "Site",
  "site.play": "Play",
  "site.daily": "Daily",
  "site.rules": "Rules",
  "site.you": "You",

  "notFound.title": "No such page",
  "notFound.text": "This card is not in the pack. Check the address, or start from the top.",
  "notLoaded.title": "This page did not load",
  "notLoaded.text": "The server may be restarting, or you may be offline.",

  "connection.connecting": "Connecting…",
  "connection.reconnecting": "Reconnecting…",
  "connection.offline": "Offline. Reconnecting…",
  "connection.cannotSave": "The server cannot save. Retrying…",
  "connection.dropped": "The connection dropped. Try again.",
  "connection.unreachable": "The server could not be reached.",

  "prefs.title": "Preferences",
  "prefs.theme": "Theme",
  "prefs.theme.auto": "Automatic",
  "prefs.theme.light": "Light",
  "prefs.theme.dark": "Dark",
  "prefs.fourColour": "Four-colour cards",
  "prefs.fourColour.detail": "Each suit has a colour of its own.",
  "prefs.autoPlay": "Auto-play",
  "prefs.autoPlay.detail": "Sends cards home when that cannot hurt.",
  "prefs.sound": "Sounds",
  "prefs.chatMuted": "Mute chat",
  "prefs.chatMuted.detail": "Hides what others say.",

  "rename.open": "Change your name",
  "rename.title": "Your name",
  "rename.label": "The name that others see",
  "rename.save": "Save",

  "share.copyLink": "Copy link",
  "share.copied": "Copied",
  "share.notCopied": "The browser would not copy it. Select the text and copy it yourself.",
  "share.qrCode": "QR code of the link",
  "share.localOnly":
    "This link opens only on this computer. For friends on your network, start the server with --host 0.0.0.0.",
});
