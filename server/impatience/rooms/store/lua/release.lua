#!lua flags=allow-oom
-- Stops publishing a room's events to a node.
local nodes = redis.call('HGET', KEYS[1], 'nodes')
if nodes then
  local others = {}
  for node in string.gmatch(nodes, '%S+') do
    if node ~= ARGV[1] then
      table.insert(others, node)
    end
  end
  redis.call('HSET', KEYS[1], 'nodes', table.concat(others, ' '))
end
