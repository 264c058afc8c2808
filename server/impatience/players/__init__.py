"""Players: their records, their names, and the tokens that prove who they are."""
