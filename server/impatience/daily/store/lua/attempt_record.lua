-- Stores an attempt's result, and marks its day as played and perhaps as won.
local attempts, days_played, days_won = unpack(parts)
local field, result, day, won = unpack(ARGV)
redis.call('HSET', attempts, field, result)
redis.call('SADD', days_played, day)
if won == '1' then
  redis.call('SADD', days_won, day)
end
