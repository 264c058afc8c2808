/** The lobby's texts. */

export const lobby = /** @type {const} */ ({
  "namePrompt.question": "What is your name?",
  "namePrompt.shownAs": "Others see you as {name}.",
  "namePrompt.save": "Set",
  "start.playingAs": "Playing as {name}",
  "share.thisComputerOnly": "This link opens only on this computer.",
  "settings.spectators.knownDeal": "The deal is known, so anyone can look its cards up.",
});
