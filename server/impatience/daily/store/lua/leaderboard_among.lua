#!lua flags=no-writes
-- Reads the entries of these players.
local leaderboard, races = unpack(KEYS)
local lines = {}
for index, score in ipairs(redis.call('ZMSCORE', leaderboard, unpack(ARGV))) do
  if score then
    table.insert(lines, ARGV[index] .. ' ' .. score .. ' ' .. (redis.call('HGET', races, ARGV[index]) or ''))
  end
end
return lines
