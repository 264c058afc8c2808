"""Assembles the features into a server, and runs it as one process or several."""
