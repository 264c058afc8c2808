"""Telling a club's chat service of its tournaments."""
