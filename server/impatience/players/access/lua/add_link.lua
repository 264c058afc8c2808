-- Links are scored by when they expire. Only the `most` that last longest are kept.
local links, digest, expires_at, now, most = parts[2], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
redis.call('ZREMRANGEBYSCORE', links, '-inf', now)
redis.call('ZREMRANGEBYRANK', links, 0, -most)
redis.call('ZADD', links, expires_at, digest)
