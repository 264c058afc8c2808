#!lua flags=allow-oom
-- Sets when a room next needs attention, unless something has happened that the caller has not seen,
-- or the caller has seen something that Redis has lost.
local room, log, deadlines = unpack(KEYS)
local code, known, at = unpack(ARGV)
local marked = tonumber(redis.call('HGET', room, 'stirred')) -- See follow_up in append.lua.
local known_number = tonumber(string.match(known, '^%d+'))
if marked and (marked > known_number or #redis.call('XRANGE', log, known, known) == 0) then
  return
end
if at == '' then
  redis.call('ZREM', deadlines, code)
else
  redis.call('ZADD', deadlines, at, code)
end
