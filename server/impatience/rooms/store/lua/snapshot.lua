#!lua
-- Saves a room's state as of the event `id`, and drops the part of the log before `keep_from`.
local room, log, id, state, keep_from, ttl = KEYS[1], KEYS[2], ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local function number(event_id)
  return tonumber(string.match(event_id, '^%d+'))
end
local latest = redis.call('HGET', room, 'snapshot_id') or '0-0'
-- The same event again is no mistake: the state may now be packed, or less of the log be wanted.
if number(id) >= number(latest) and #redis.call('XRANGE', log, id, id) == 1 then
  redis.call('HSET', room, 'snapshot_id', id, 'snapshot', state)
  redis.call('XTRIM', log, 'MINID', keep_from)
  redis.call('EXPIRE', room, ttl)
  redis.call('EXPIRE', log, ttl)
end
