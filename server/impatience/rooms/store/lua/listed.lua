#!lua flags=allow-oom
-- Answers with the latest listings, after dropping those that no node has renewed since `stale`.
local order, listings, stale, most = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
for _, code in ipairs(redis.call('ZRANGE', order, '-inf', stale, 'BYSCORE', 'LIMIT', 0, 1000)) do
  redis.call('ZREM', order, code)
  redis.call('HDEL', listings, code)
end
local codes = redis.call('ZRANGE', order, '+inf', '(' .. stale, 'BYSCORE', 'REV', 'LIMIT', 0, most)
return #codes > 0 and redis.call('HMGET', listings, unpack(codes)) or {}
