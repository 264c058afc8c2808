#!lua
-- Adds a race's runs to the month's counts, unless it is among the latest `most` races counted.
-- The arguments after the fourth are pairs of a field and a number.
local counted, month = unpack(KEYS)
local race, now, most, ttl = unpack(ARGV, 1, 4)
if redis.call('ZADD', counted, now, race) == 0 then
  return
end
redis.call('ZREMRANGEBYRANK', counted, 0, -most - 1)
for index = 5, #ARGV, 2 do
  redis.call('HINCRBY', month, ARGV[index], ARGV[index + 1])
end
redis.call('EXPIRE', counted, ttl)
redis.call('EXPIRE', month, ttl)
