-- Notes in a player's record that something mentions them. Each member is a time and a code. The oldest go.
local mentions, now, code, most = parts[1], ARGV[1], ARGV[2], tonumber(ARGV[3])
local others = {}
for _, member in ipairs(redis.call('SMEMBERS', mentions)) do
  if string.match(member, '%w+$') == code then
    redis.call('SREM', mentions, member)
  else
    table.insert(others, member)
  end
end
table.sort(others)
for index = 1, #others - most + 1 do
  redis.call('SREM', mentions, others[index])
end
redis.call('SADD', mentions, now .. ' ' .. code)
