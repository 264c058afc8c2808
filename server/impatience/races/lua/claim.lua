#!lua flags=allow-oom
-- Claims finished races for one consumer group, as {stream, id, entry}: first those that were claimed
-- `redeliver_ms` ago and never acknowledged, then new ones. All nodes read under one name in the group.
-- A stream does not expire for as long as nodes find entries in it.
local group, redeliver_ms, most, ttl = unpack(ARGV)
local claimed = {}

local function take(stream, entries)
  for _, entry in ipairs(entries) do
    table.insert(claimed, { stream, entry[1], entry[2][2] })
  end
end

for _, stream in ipairs(KEYS) do
  if redis.call('XLEN', stream) > 0 then
    redis.call('EXPIRE', stream, ttl)
    redis.pcall('XGROUP', 'CREATE', stream, group, '0') -- Fails if the group is there already.
    take(stream, redis.call('XAUTOCLAIM', stream, group, 'node', redeliver_ms, '0', 'COUNT', most)[2])
    local new = redis.call('XREADGROUP', 'GROUP', group, 'node', 'COUNT', most, 'STREAMS', stream, '>')
    take(stream, new and new[1][2] or {})
  end
end
return claimed
