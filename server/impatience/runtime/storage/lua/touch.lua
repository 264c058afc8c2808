#!lua flags=allow-oom
-- Writes something of no use, for the replicas to confirm. It is gone again by the end, so no backup holds it.
redis.call('SET', KEYS[1], '')
redis.call('DEL', KEYS[1])
