#!lua flags=allow-oom
-- Takes off a ladder up to `most` of the players who have not raced since that time.
local order, skills, raced_at = unpack(KEYS)
local since, most = unpack(ARGV)
for _, player in ipairs(redis.call('ZRANGE', raced_at, '-inf', since, 'BYSCORE', 'LIMIT', 0, most)) do
  redis.call('ZREM', order, player)
  redis.call('HDEL', skills, player)
  redis.call('ZREM', raced_at, player)
end
