#!lua flags=no-writes
-- Reads whole keys at one moment, as {name, type, expiry, content}, in a form that suits any Redis.
-- Answers with nothing instead if they have over `most` items in all. 0 is no limit.
local most, member = tonumber(ARGV[1]), ARGV[2]
local counters = { hash = 'HLEN', list = 'LLEN', set = 'SCARD', zset = 'ZCARD', stream = 'XLEN' }
local readers = {
  string = function(key) return { redis.call('GET', key) } end,
  hash = function(key) return redis.call('HGETALL', key) end,
  list = function(key) return redis.call('LRANGE', key, 0, -1) end,
  set = function(key) return redis.call('SMEMBERS', key) end,
  zset = function(key)
    if member then -- Only this one is wanted.
      local score = redis.call('ZSCORE', key, member)
      return score and { member, score } or {}
    end
    return redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  end,
  stream = function(key)
    local events = {}
    for _, entry in ipairs(redis.call('XRANGE', key, '-', '+')) do
      table.insert(events, entry[1])
      table.insert(events, entry[2][2])
    end
    return events
  end,
}

local kinds, items = {}, 0
for index, key in ipairs(KEYS) do
  kinds[index] = redis.call('TYPE', key).ok
  items = items + (counters[kinds[index]] and redis.call(counters[kinds[index]], key) or 1)
  if most > 0 and items > most then
    return false
  end
end
local keys = {}
for index, key in ipairs(KEYS) do
  if kinds[index] ~= 'none' then
    table.insert(keys, { key, kinds[index], redis.call('PEXPIRETIME', key), readers[kinds[index]](key) })
  end
end
return keys
