"""Each player's recent races and best times."""
