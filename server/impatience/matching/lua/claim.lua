#!lua
-- Turns some tickets into a match: all of them or, if any has gone, none. The nth ticket's player has the
-- (n + 1)th key.
local tickets = KEYS[1]
local code, now, ttl = unpack(ARGV)
local group = { unpack(ARGV, 4) }
for _, ticket in ipairs(group) do
  if redis.call('HGET', tickets, string.match(ticket, '^%S+ %S+ (%S+)')) ~= ticket then
    return 0
  end
end
for index, ticket in ipairs(group) do
  local id, player = string.match(ticket, '^%S+ (%S+) (%S+)')
  redis.call('HDEL', tickets, player)
  redis.call('SET', KEYS[index + 1], code .. ' ' .. id .. ' ' .. now, 'EX', ttl)
end
return 1
