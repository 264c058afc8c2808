"""The edge: sockets, limits, static files and JSON routes."""
