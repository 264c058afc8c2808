/** The lobby's texts. */

export const lobby = /** @type {const} */ ({
  "namePrompt.question": "What is your name?",
  "namePrompt.shownAs": "Others see you as {name}.",
  "namePrompt.save": "Set",
  "start.playingAs": "Playing as {name}",
  "share.thisComputerOnly": "This link opens only on this computer.",
  "settings.spectators.knownDeal": "The deal is known, so anyone can look its cards up.",
  "settings.deal.again": "These cards have been dealt before, so someone may know them.",
  "home.backToRoom": "Back to room {code}",
  "roster.waiting": "Waiting for the next race",
  "roster.nextRace": "next race",
  "roster.nextRace.away": "next race, away",
  "lobby.hostMoved.toYou": "You are the host now, as the last one was away.",
  "lobby.hostMoved.fromYou": "{name} became the host while you were away.",
  "countdown.cancel": "Cancel the start",
});
