"""Rooms: where players sit, race, chat and watch. docs/architecture.md follows a move through them."""
