#!lua flags=no-writes
-- Reads a ladder's size, a page of it, and one player's own rung. A rung is {place, player, skill}.
local order, skills = unpack(KEYS)
local offset, limit, asker = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local function rung(player)
  local score = redis.call('ZSCORE', order, player)
  if not score then
    return {}
  end
  return { redis.call('ZCOUNT', order, '(' .. score, '+inf') + 1, player, redis.call('HGET', skills, player) }
end

local page = {}
if limit > 0 then
  for index, player in ipairs(redis.call('ZRANGE', order, offset, offset + limit - 1, 'REV')) do
    page[index] = rung(player)
  end
end
return { redis.call('ZCARD', order), page, rung(asker) }
