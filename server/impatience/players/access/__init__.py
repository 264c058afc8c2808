"""How a player proves who they are: a token on each device, and the ways to get one on another."""
