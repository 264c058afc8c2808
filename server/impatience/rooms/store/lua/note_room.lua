-- Notes in a player's record that a room has their name. Each member is a time and a code, and the oldest go.
local rooms, now, code, most = parts[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local others = {}
for _, member in ipairs(redis.call('SMEMBERS', rooms)) do
  if string.match(member, '%w+$') == code then
    redis.call('SREM', rooms, member)
  else
    table.insert(others, member)
  end
end
table.sort(others)
for index = 1, #others - most + 1 do
  redis.call('SREM', rooms, others[index])
end
redis.call('SADD', rooms, now .. ' ' .. code)
