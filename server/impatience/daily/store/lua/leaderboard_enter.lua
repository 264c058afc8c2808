#!lua
-- Enters a result on its day's leaderboard and adds it to its month's, once.
-- `races` remembers who has been entered, even after the operator has removed their entry.
local day, races, month = unpack(KEYS)
local player, race, score, day_ttl, month_ttl = unpack(ARGV)
if redis.call('HSETNX', races, player, race) == 1 then
  redis.call('ZADD', day, score, player)
  redis.call('ZINCRBY', month, score, player)
  redis.call('PEXPIRE', day, day_ttl)
  redis.call('PEXPIRE', races, day_ttl)
  redis.call('PEXPIRE', month, month_ttl)
end
