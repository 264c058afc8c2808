"""A club's seasons: the points that its members earn, and the tables over dates that its owner picks."""
