"""The daily challenge: one deal a day, one attempt at it for each player, and its leaderboards."""
