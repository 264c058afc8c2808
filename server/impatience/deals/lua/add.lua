#!lua
-- Adds seeds to a pool, as far as it has room.
for index = 2, #ARGV do
  if redis.call('LLEN', KEYS[1]) < tonumber(ARGV[1]) then
    redis.call('RPUSH', KEYS[1], ARGV[index])
  end
end
