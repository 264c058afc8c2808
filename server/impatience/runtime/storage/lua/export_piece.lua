#!lua flags=no-writes
-- Reads about `count` items of a key, as export.lua would, and the cursor to go on from. '0' begins and ends.
local key, cursor, count = KEYS[1], ARGV[1], tonumber(ARGV[2])
local kind, content, following = redis.call('TYPE', key).ok, {}, '0'
local scan = ({ hash = 'HSCAN', set = 'SSCAN', zset = 'ZSCAN' })[kind]
if scan then
  following, content = unpack(redis.call(scan, key, cursor, 'COUNT', count))
elseif kind == 'string' then
  content = { redis.call('GET', key) }
elseif kind == 'list' then
  content = redis.call('LRANGE', key, cursor, cursor + count - 1)
  following = #content == count and tostring(cursor + count) or '0'
elseif kind == 'stream' then
  local entries = redis.call('XRANGE', key, '(' .. cursor, '+', 'COUNT', count)
  for _, entry in ipairs(entries) do
    table.insert(content, entry[1])
    table.insert(content, entry[2][2])
  end
  following = #entries == count and entries[count][1] or '0'
end
return { following, { key, kind, redis.call('PEXPIRETIME', key), content } }
