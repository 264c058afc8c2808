"""The searches for Forty Thieves and Big Forty."""
