"""A player across all the features: showing what is kept about them, renaming, and deleting."""
