#!lua flags=allow-oom
-- Reads a room's log after the event `known`, and adds the node to those that its events are published to.
-- If the log does not hold `known`, answers with the head and its snapshot too, to start again from.
local room, log, node, known = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local nodes = redis.call('HGET', room, 'nodes')
if not nodes then
  return false
end
if not string.find(nodes, node, 1, true) then
  redis.call('HSET', room, 'nodes', nodes == '' and node or nodes .. ' ' .. node)
end

local head = {}
if known == '' or #redis.call('XRANGE', log, known, known) == 0 then
  head = redis.call('HGETALL', room)
  known = redis.call('HGET', room, 'snapshot_id') or '0-0'
end
local lines = {}
for index, entry in ipairs(redis.call('XRANGE', log, '(' .. known, '+')) do
  lines[index] = entry[1] .. ' ' .. entry[2][2]
end
return { head, table.concat(lines, '\n') }
