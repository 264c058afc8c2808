#!lua flags=allow-oom
-- Takes every trace of a player off these boards.
local player = ARGV[1]
for index = 2, #ARGV do
  redis.call('ZREM', ARGV[index], player)
  redis.call('HDEL', ARGV[index] .. ':races', player)
end
