"""What features need in order to talk to clients: sockets, sessions, handlers and limits."""
