#!lua flags=allow-oom
-- Takes a member out of a league, which goes with the last of them.
-- If `by` is someone else they must be the owner, and the member is kept out.
local name, members, removed = unpack(KEYS)
local player, by, now, most_removed = unpack(ARGV)
if by ~= player and redis.call('ZRANGE', members, 0, 0)[1] ~= by then
  return 0
end
if redis.call('ZREM', members, player) == 1 and by ~= player then
  redis.call('ZADD', removed, now, player)
  redis.call('ZREMRANGEBYRANK', removed, 0, -most_removed - 1)
  redis.call('PEXPIRE', removed, redis.call('PTTL', name))
end
if redis.call('EXISTS', members) == 0 then
  redis.call('DEL', name, removed)
end
return 1
