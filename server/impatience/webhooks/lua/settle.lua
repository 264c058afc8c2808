#!lua flags=allow-oom
-- Ends a claim. The notice is done with, or else is stored again for another try at `retry_at`.
local due, notices, resting = unpack(KEYS)
local id, rest_until, retry_at, notice = unpack(ARGV)
redis.call('ZADD', resting, rest_until, string.match(id, '^%S+'))
if retry_at == '' then
  redis.call('ZREM', due, id)
  redis.call('HDEL', notices, id)
else
  redis.call('ZADD', due, retry_at, id)
  redis.call('HSET', notices, id, notice)
end
