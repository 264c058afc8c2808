"""A league as a club: its page, its roles and bans, and its standing room."""
