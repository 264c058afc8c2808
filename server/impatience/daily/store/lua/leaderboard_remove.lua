#!lua flags=allow-oom
-- Takes an entry off its day's leaderboard and out of its month's, and leaves a mark so that it stays off.
local day, races, month = unpack(KEYS)
local player, mark = unpack(ARGV)
local score = redis.call('ZSCORE', day, player)
if not score then
  return 0
end
redis.call('ZREM', day, player)
redis.call('HSET', races, player, mark)
if tonumber(redis.call('ZINCRBY', month, string.format('%.0f', -score), player)) == 0 then
  redis.call('ZREM', month, player)
end
return 1
