-- Counts a race as the player's `number`th in a game, unless it is counted already or that is not the next
-- number. Answers with whether it is now counted, and their skill as it stands.
-- `changes` holds each change under "<variant> <number>", and that name under the race's id.
local skills, changes = unpack(parts)
local variant, race, number, skill, change, most = unpack(ARGV)
local current = redis.call('HGET', skills, variant)
if redis.call('HEXISTS', changes, race) == 1 then
  return { 1, current or '' }
end
if (current and cjson.decode(current).races or 0) + 1 ~= tonumber(number) then
  return { 0, current or '' }
end

local name = variant .. ' ' .. number
redis.call('HSET', skills, variant, skill)
redis.call('HSET', changes, name, change, race, name)

local oldest_name = variant .. ' ' .. (number - most)
local oldest = redis.call('HGET', changes, oldest_name)
if oldest then
  redis.call('HDEL', changes, oldest_name, cjson.decode(oldest).race)
end
return { 1, skill }
