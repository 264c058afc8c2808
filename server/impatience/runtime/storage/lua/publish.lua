#!lua flags=allow-oom
-- Publishes from the shard that holds KEYS[1].
return redis.call('PUBLISH', ARGV[1], KEYS[1])
