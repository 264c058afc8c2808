#!lua
-- Raises the stored format to `wanted`, unless a node that cannot read it was seen lately. Answers 1 or 0.
local format, released_node, wanted = KEYS[1], KEYS[2], ARGV[1]
if redis.call('EXISTS', released_node) == 1 then
  return 0
end
if tonumber(redis.call('GET', format) or 0) < tonumber(wanted) then
  redis.call('SET', format, wanted)
end
return 1
