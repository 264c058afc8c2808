#!lua flags=allow-oom
-- Reads the days that a player played and their leagues, then deletes any further keys.
local trail = { redis.call('SMEMBERS', KEYS[1]), redis.call('SMEMBERS', KEYS[2]) }
for index = 3, #KEYS do
  redis.call('DEL', KEYS[index])
end
return trail
