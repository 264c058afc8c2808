-- Adds a race to a player's progress, once, and answers with how many races that holds.
--
-- The sorted sets have no scores. They are in the order of their members' text, so each game's, and each
-- grade's within it, lie together, and any count or median takes a few lookups however long the history is.
--   races        <variant> <started at> <race> <grade> <status> <time> …
--   outcomes     <variant> <grade> <status> <time> <race>
--   rival_order  <variant> <races together> <last met> <rival>
local races, outcomes, rivals, rival_order = unpack(parts)
local line, most_races, most_rivals = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])
local variant, started_at, race = string.match(line, '^(%S+) (%S+) (%S+)')

local function starting(words)
  return '[' .. words .. ' ', '(' .. words .. '!'
end

local function outcome_of(text)
  local id, grade, status, time = string.match(text, '^%S+ %S+ (%S+) (%S+) (%S+) (%S+)')
  return string.format('%s %s %s %010d %s', variant, grade, status, time, id)
end

-- Takes out and returns this game's first members, if it has more than `most`.
local function take_excess(key, most)
  local from, to = starting(variant)
  local excess = math.max(redis.call('ZLEXCOUNT', key, from, to) - most, 0)
  local taken = redis.call('ZRANGE', key, from, to, 'BYLEX', 'LIMIT', 0, excess)
  for _, member in ipairs(taken) do
    redis.call('ZREM', key, member)
  end
  return taken
end

if redis.call('ZLEXCOUNT', races, starting(variant .. ' ' .. started_at .. ' ' .. race)) > 0 then
  return redis.call('ZCARD', races)
end
redis.call('ZADD', races, 0, line)
redis.call('ZADD', outcomes, 0, outcome_of(line))
for _, oldest in ipairs(take_excess(races, most_races)) do
  redis.call('ZREM', outcomes, outcome_of(oldest))
end

for index = 4, #ARGV, 2 do
  local rival, count = ARGV[index], ARGV[index + 1]
  local stored = redis.call('HGET', rivals, variant .. ' ' .. rival)
  local record = stored and cjson.decode(stored) or { wins = 0, losses = 0, draws = 0, last_met = 0 }
  redis.call('ZREM', rival_order, order_of(variant, rival, record))
  record[count], record.last_met = record[count] + 1, math.max(record.last_met, tonumber(started_at))
  redis.call('ZADD', rival_order, 0, order_of(variant, rival, record))
  redis.call('HSET', rivals, variant .. ' ' .. rival, cjson.encode(record))
end
for _, least_met in ipairs(take_excess(rival_order, most_rivals)) do
  redis.call('HDEL', rivals, variant .. ' ' .. string.match(least_met, '%S+$'))
end
return redis.call('ZCARD', races)
