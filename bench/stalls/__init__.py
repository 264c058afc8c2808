"""What one client, or one roomful, does to everyone else on a node."""
