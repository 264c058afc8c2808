class BenchError(Exception):
    """Something that makes a measurement worthless. Its message is for a person."""
