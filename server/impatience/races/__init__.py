"""A race apart from its room: runs, places, the record, and the event that says it has finished."""
