#!lua flags=no-writes
-- Reads whole keys at one moment, as {name, type, expiry, content}, in a form that suits any Redis.
local readers = {
  string = function(key) return { redis.call('GET', key) } end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key) return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES') end,
  stream = function(key)
    local events = {}
    for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
      table.insert(events, entry[1])
      table.insert(events, entry[2][2])
    end
    return events
  end,
}
local keys = {}
for _, key in ipairs(KEYS) do
  local kind = redis.call('TYPE', key).ok
  if kind ~= 'none' then
    table.insert(keys, { key, kind, redis.call('PEXPIRETIME', key), readers[kind](key) })
  end
end
return keys
