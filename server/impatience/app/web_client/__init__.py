"""Serves the files of `client_web/`."""
