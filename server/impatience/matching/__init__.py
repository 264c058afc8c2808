"""Finding a race: the queue, the matches made from it, and what is offered when nobody comes."""
