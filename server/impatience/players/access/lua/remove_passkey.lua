-- With the last way back in gone, the player is a guest again, and their record expires.
local passkeys, recovery, name, id, guest_ttl = parts[2], parts[3], KEYS[1], ARGV[2], ARGV[3]
if redis.call('HDEL', passkeys, id) == 1 and redis.call('EXISTS', passkeys, recovery) == 0 then
  redis.call('EXPIRE', name, guest_ttl)
end
