/** The texts of results, replays and spectators' pages. */

export const views = /** @type {const} */ ({
  "racer.removed": "removed",
  "racer.backAt": "back at {home}",
  "racer.goal": "to beat: {goal}",
  "news.removed": "{name} was removed.",

  "verdict.noWinner": "No winner",
  "verdict.nobodyRaced": "Everyone left before the start.",
  "verdict.unearned": "A win takes every card home, or more than rivals who had their chance.",

  "pastRaces.title": "Earlier races",
  "pastRaces.won": { one: "{names} won", other: "{names} won" },

  "watch.ownSeat": "You have a seat in this room.",
  "watch.knownDeal": "This deal is known, so racers may know the cards to come.",

  "review.queued": {
    one: "{count} review is ahead of this one.",
    other: "{count} reviews are ahead of this one.",
  },
  "review.bestAttempt": "This is the attempt that counted: the one that got the most cards home.",

  "audit.result": "Every move keeps the rules, and the moves give this result.",
  "audit.causeOf": "{name}\u200e: {cause}",
  "audit.cause.timeline": "Action {number} breaks the rules.",
  "audit.cause.moves": "The list of moves is not what was played.",
  "audit.cause.impossible": "The record’s “{field}” is not possible.",
  "audit.cause.false": "The record’s “{field}” is {claimed}, but the moves give {truth}.",

  "daily.share.place.public": "{place} on the public leaderboard",
  "daily.share.place.league": "{place} in {league}",
  "history.removed": "The operator took this entry off the leaderboard.",

  "league.removed": "The owner removed you from this league, so you cannot join it again.",
  "league.leave.owner": "{name} will own the league in your place. Its link lets you back in, as a member.",
  "league.leave.last": "You are its last member, so the league will end.",
});
