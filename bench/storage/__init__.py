"""What things take in Redis, what a year of them comes to, and what its backup does to play."""
