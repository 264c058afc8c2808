-- Adds a result to the recent ones and, if it is a win with a `category`, keeps it if it is the fastest
-- there.
local recent, best = unpack(parts)
local result, started_at, most, category = unpack(ARGV)
-- Once for each race, even if another release has written it in other words.
local race = cjson.decode(result).race
for _, other in ipairs(redis.call('ZRANGE', recent, started_at, started_at, 'BYSCORE')) do
  if cjson.decode(other).race == race then
    return
  end
end
redis.call('ZADD', recent, started_at, result)
redis.call('ZREMRANGEBYRANK', recent, 0, -most - 1)
if category ~= '' then
  local before = redis.call('HGET', best, category)
  if not before or cjson.decode(result).time_ms < cjson.decode(before).time_ms then
    redis.call('HSET', best, category, result)
  end
end
