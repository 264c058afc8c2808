"""A race apart from its room: runs, the record, and the event that says it has finished."""
