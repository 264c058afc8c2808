#!lua
-- Adds a member to a league, or an applicant if it needs approval, and renews it.
-- With a `new_name` it creates the league.
local name, members, removed, roles, applicants, settings = unpack(KEYS)
local player, most, ttl, new_name, is_approved = unpack(ARGV)
if new_name ~= '' then
  redis.call('SET', name, new_name, 'NX')
end
if redis.call('EXISTS', name) == 0 then
  return 'unknown'
end
if redis.call('ZSCORE', removed, player) then
  return 'removed'
end
local is_member = redis.call('ZSCORE', members, player)
local must_wait = not is_member and is_approved == '0' and redis.call('HEXISTS', settings, 'approval') == 1
local list = must_wait and applicants or members
if not redis.call('ZSCORE', list, player) then
  if redis.call('ZCARD', list) >= tonumber(most) then
    return 'full'
  end
  -- They are numbered in the order of joining, which decides who owns the league.
  local latest = redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2]
  redis.call('ZADD', list, (latest or 0) + 1, player)
  redis.call('HDEL', roles, player) -- A node of 243c8f3 lets someone leave and keeps their role.
end
if not must_wait then
  redis.call('ZREM', applicants, player)
end
for _, key in ipairs(KEYS) do
  redis.call('EXPIRE', key, ttl)
end
return 'done'
