#!lua flags=allow-oom
-- Takes these players off a ladder.
local order, skills, raced_at = unpack(KEYS)
redis.call('ZREM', order, unpack(ARGV))
redis.call('HDEL', skills, unpack(ARGV))
redis.call('ZREM', raced_at, unpack(ARGV))
