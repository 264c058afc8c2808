#!lua flags=no-writes
-- For each room, a line with its latest event's id and the nodes that its events are published to. Empty if
-- it has expired.
local lines = {}
for index, room in ipairs(KEYS) do
  local head = redis.call('HMGET', room, 'head', 'nodes')
  lines[index] = head[1] and head[1] .. ' ' .. head[2] or ''
end
return table.concat(lines, '\n')
