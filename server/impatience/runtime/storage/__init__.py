"""Redis itself: connecting, naming keys, backups, and running one for a host who has none."""
