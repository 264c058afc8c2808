-- Gives an attempt a room code unless it has one, and answers with the code that it has.
-- Attempts from before the day `oldest` are dropped. A field starts with its date.
local attempts, field, code, oldest = parts[1], ARGV[1], ARGV[2], ARGV[3]
for _, other in ipairs(redis.call('HKEYS', attempts)) do
  if string.sub(other, 1, #oldest) < oldest then
    redis.call('HDEL', attempts, other)
  end
end
redis.call('HSETNX', attempts, field, code)
return redis.call('HGET', attempts, field)
