#!lua flags=no-writes
-- Reads a page of a leaderboard, the entries around one player, and how many scores lie below each of some
-- marks.
-- Nothing here takes longer than the logarithm of the leaderboard's size, wherever the page is.
local leaderboard, races = unpack(KEYS)
local offset, limit, player, reach = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3], tonumber(ARGV[4])

local function better_than(score)
  return redis.call('ZCOUNT', leaderboard, '-inf', '(' .. score)
end

local function slice(from, count)
  local lines = {}
  local rows = count > 0 and redis.call('ZRANGE', leaderboard, from, from + count - 1, 'WITHSCORES') or {}
  for index = 1, #rows, 2 do
    local race = redis.call('HGET', races, rows[index]) or ''
    table.insert(lines, rows[index] .. ' ' .. rows[index + 1] .. ' ' .. race)
  end
  return { from, rows[2] and better_than(rows[2]) or 0, lines }
end

local rank = redis.call('ZRANK', leaderboard, player)
local first = rank and math.max(rank - reach, 0)
local below = {}
for index = 5, #ARGV do
  table.insert(below, better_than(ARGV[index]))
end
return {
  redis.call('ZCARD', leaderboard),
  slice(offset, limit),
  rank and slice(first, rank - first + reach + 1) or slice(0, 0),
  redis.call('HGET', races, player) or '',
  below,
}
