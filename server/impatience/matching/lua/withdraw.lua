#!lua flags=allow-oom
-- Takes this very ticket out of the queue. If it has gone already, answers with its player's match.
local tickets, match = unpack(KEYS)
local player, ticket = unpack(ARGV)
if redis.call('HGET', tickets, player) == ticket then
  redis.call('HDEL', tickets, player)
  return false
end
return redis.call('GET', match)
