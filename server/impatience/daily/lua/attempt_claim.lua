#!lua
-- Gives an attempt a room code unless it has one, and answers with the code that it has.
-- Attempts from before `oldest` are dropped. A field starts with its date.
local name, attempts, field, code, oldest = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3]
local ttl = redis.call('PTTL', name)
if ttl < 0 then
  return false
end
for _, other in ipairs(redis.call('HKEYS', attempts)) do
  if string.sub(other, 1, #oldest) < oldest then
    redis.call('HDEL', attempts, other)
  end
end
redis.call('HSETNX', attempts, field, code)
redis.call('PEXPIRE', attempts, ttl)
return redis.call('HGET', attempts, field)
