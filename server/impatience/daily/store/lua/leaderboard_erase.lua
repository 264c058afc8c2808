#!lua flags=allow-oom
-- Takes every trace of a player off these leaderboards. Each comes as two keys: its scores and its races.
local player = ARGV[1]
for index = 1, #KEYS, 2 do
  redis.call('ZREM', KEYS[index], player)
  redis.call('HDEL', KEYS[index + 1], player)
end
