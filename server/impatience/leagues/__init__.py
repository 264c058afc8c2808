"""Private leaderboards of the daily challenge."""
