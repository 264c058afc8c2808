"""The rules of a room: commands decide events, and events fold into state. Time and seeds are arguments."""
