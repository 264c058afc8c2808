#!lua flags=allow-oom
-- Takes a member or an applicant out of a league, which goes with its last member.
-- With `banned_at` they are kept out.
local name, members, removed, roles, applicants = unpack(KEYS)
local player, banned_at, most_removed = unpack(ARGV)
redis.call('ZREM', members, player)
redis.call('HDEL', roles, player)
redis.call('ZREM', applicants, player)
if redis.call('EXISTS', members) == 0 then
  redis.call('DEL', unpack(KEYS))
elseif banned_at ~= '' then
  redis.call('ZADD', removed, banned_at, player)
  redis.call('ZREMRANGEBYRANK', removed, 0, -most_removed - 1)
  redis.call('PEXPIRE', removed, redis.call('PTTL', name))
end
