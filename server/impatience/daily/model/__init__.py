"""The calendar, and results as scores. Pure."""
