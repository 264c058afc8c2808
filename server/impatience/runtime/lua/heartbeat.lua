#!lua
-- Marks a node as alive, and answers with the time and every node that is. Fails when out of memory.
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
redis.call('ZADD', KEYS[1], string.format('%d', now), ARGV[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', string.format('%d', now - ARGV[2]))
redis.call('PEXPIRE', KEYS[1], ARGV[2])
redis.call('PUBLISH', ARGV[3], '') -- By this the node knows that its subscription works.
return { now, redis.call('ZRANGE', KEYS[1], 0, -1) }
