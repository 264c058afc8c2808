#!lua
-- Adds the entries of one event to those of the club's members, once.
local name, members, entries, counted = unpack(KEYS)
local event, now, forget_before = unpack(ARGV)
local ttl = redis.call('PTTL', name)
if ttl <= 0 or redis.call('ZADD', counted, 'NX', now, event) == 0 then
  return
end
for index = 4, #ARGV, 2 do
  local player, entry = ARGV[index], ARGV[index + 1]
  if redis.call('ZSCORE', members, player) then
    redis.call('HSET', entries, player, (redis.call('HGET', entries, player) or '') .. ' ' .. entry)
  end
end
redis.call('ZREMRANGEBYSCORE', counted, '-inf', forget_before)
redis.call('PEXPIRE', entries, ttl)
redis.call('PEXPIRE', counted, ttl)
