"""What every feature runs on: settings, Redis, the clock, background tasks, logs and metrics."""
