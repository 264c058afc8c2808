"""The daily challenge in Redis."""
