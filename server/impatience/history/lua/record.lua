#!lua
-- Writes a race into the diary of a player who exists. Repeating it changes nothing.
local name, recent, best, attempts, played, won = unpack(KEYS)
local line, started_at, most, best_field, day, result_field = unpack(ARGV)
local ttl = redis.call('PTTL', name)
if ttl < 0 then
  return 0
end

redis.call('ZADD', recent, started_at, line)
redis.call('ZREMRANGEBYRANK', recent, 0, -most - 1)
if best_field ~= '' then
  local before = redis.call('HGET', best, best_field)
  if not before or cjson.decode(line).time_ms < cjson.decode(before).time_ms then
    redis.call('HSET', best, best_field, line)
  end
end
if day ~= '' then
  redis.call('HSET', attempts, result_field, line)
  redis.call('SADD', played, day)
  if best_field ~= '' then
    redis.call('SADD', won, day)
  end
end
for index = 2, #KEYS do
  redis.call('PEXPIRE', KEYS[index], ttl)
end
return 1
