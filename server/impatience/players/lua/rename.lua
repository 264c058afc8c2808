#!lua
-- Renames a player who exists. Only the operator gives `lock_seconds`, and so sets or lifts the lock.
local name, lock, new_name, lock_seconds = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
if redis.call('EXISTS', name) == 0 then
  return 'gone'
end
if lock_seconds == 0 then
  redis.call('DEL', lock)
elseif lock_seconds then
  redis.call('SET', lock, 1, 'EX', lock_seconds)
elseif redis.call('EXISTS', lock) == 1 then
  return 'locked'
end
redis.call('SET', name, new_name, 'KEEPTTL')
return 'done'
