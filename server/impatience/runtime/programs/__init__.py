"""Other programs that the server installs and keeps running."""
