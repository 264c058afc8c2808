"""A player's whole history in each game: every race, wins and times by grade, and head-to-head records."""
