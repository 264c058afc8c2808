"""Secret seeds that are proved winnable, kept in stock for rooms and dailies."""
