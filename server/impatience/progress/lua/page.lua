#!lua flags=no-writes
-- Reads how many members one game has in a set, and a page of them, from its start or its end. See add.lua.
-- It goes by rank, since a LIMIT would walk past all that it skips.
local key, variant, offset, limit, from_end = KEYS[1], ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]
local from, to = variant .. ' ', variant .. '!'
local total = redis.call('ZLEXCOUNT', key, '[' .. from, '(' .. to)
local size = math.min(limit, total - offset)
if size <= 0 then
  return { total, {} }
end
if from_end == '1' then
  local first = redis.call('ZLEXCOUNT', key, '[' .. to, '+') + offset
  return { total, redis.call('ZRANGE', key, first, first + size - 1, 'REV') }
end
local first = redis.call('ZLEXCOUNT', key, '-', '(' .. from) + offset
return { total, redis.call('ZRANGE', key, first, first + size - 1) }
