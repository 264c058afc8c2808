#!lua flags=allow-oom
-- Sets when a room next needs attention, unless something has happened that the caller has not seen.
local room, deadlines, code, known, at = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2]), ARGV[3]
if tonumber(redis.call('HGET', room, 'stirred') or 0) > known then
  return
end
if at == '' then
  redis.call('ZREM', deadlines, code)
else
  redis.call('ZADD', deadlines, at, code)
end
