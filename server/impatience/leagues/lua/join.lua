#!lua
-- Adds a member to a league, and renews it. With a `new_name` it creates the league.
local name, members, removed = unpack(KEYS)
local player, most, ttl, new_name = unpack(ARGV)
if new_name ~= '' then
  redis.call('SET', name, new_name, 'NX')
end
if redis.call('EXISTS', name) == 0 then
  return 'unknown'
end
if redis.call('ZSCORE', removed, player) then
  return 'removed'
end
if not redis.call('ZSCORE', members, player) then
  if redis.call('ZCARD', members) >= tonumber(most) then
    return 'full'
  end
  -- Members are numbered in the order of joining, which decides who owns the league.
  local latest = redis.call('ZRANGE', members, -1, -1, 'WITHSCORES')[2]
  redis.call('ZADD', members, (latest or 0) + 1, player)
end
for _, key in ipairs(KEYS) do
  redis.call('EXPIRE', key, ttl)
end
return 'done'
