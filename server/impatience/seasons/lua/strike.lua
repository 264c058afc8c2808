#!lua
-- Takes out the one of a member's entries that starts with `start`.
local entries, player, start = KEYS[1], ARGV[1], ARGV[2]
local text = redis.call('HGET', entries, player) or ''
local from, to = string.find(text, ' ' .. start, 1, true)
if from then
  redis.call('HSET', entries, player, text:sub(1, from - 1) .. text:sub(to + 1):gsub('^%S*', ''))
end
