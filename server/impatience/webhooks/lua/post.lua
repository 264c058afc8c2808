#!lua
-- Adds a notice to the outbox, unless one with its id has been added lately.
local due, notices, seen = unpack(KEYS)
local id, notice, now, forget_before = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', seen, '-inf', forget_before)
if redis.call('ZADD', seen, 'NX', now, id) == 1 then
  redis.call('HSET', notices, id, notice)
  redis.call('ZADD', due, now, id)
end
