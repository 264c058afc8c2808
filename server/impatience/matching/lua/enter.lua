#!lua
-- Gives a player a ticket in place of any that they have, unless they have a match other than `past`.
-- Then it answers with that match.
local tickets, nodes, match = unpack(KEYS)
local player, ticket, node, now, past, ttl = unpack(ARGV)
local current = redis.call('GET', match)
if current and string.match(current, '^%S+') ~= past then
  return current
end
redis.call('DEL', match)
redis.call('HSET', tickets, player, ticket)
redis.call('ZADD', nodes, now, node)
redis.call('EXPIRE', tickets, ttl)
redis.call('EXPIRE', nodes, ttl)
