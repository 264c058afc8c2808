#!lua flags=no-writes
-- Reads the entries of these players.
local board, races = unpack(KEYS)
local lines = {}
for index, score in ipairs(redis.call('ZMSCORE', board, unpack(ARGV))) do
  if score then
    table.insert(lines, ARGV[index] .. ' ' .. score .. ' ' .. (redis.call('HGET', races, ARGV[index]) or ''))
  end
end
return lines
