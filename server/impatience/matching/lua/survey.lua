#!lua
-- Notes that a node is attending to its tickets, drops those of nodes that are not, and answers with the rest.
local tickets, nodes = unpack(KEYS)
local node, now, silent_since, ttl = unpack(ARGV)
redis.call('ZADD', nodes, now, node)
redis.call('ZREMRANGEBYSCORE', nodes, '-inf', silent_since)
local attentive, kept = {}, {}
for _, each in ipairs(redis.call('ZRANGE', nodes, 0, -1)) do
  attentive[each] = true
end
for _, ticket in ipairs(redis.call('HVALS', tickets)) do
  local holder, player = string.match(ticket, '^(%S+) %S+ (%S+)')
  if attentive[holder] then
    table.insert(kept, ticket)
  else
    redis.call('HDEL', tickets, player)
  end
end
redis.call('EXPIRE', tickets, ttl)
redis.call('EXPIRE', nodes, ttl)
return table.concat(kept, '\n')
