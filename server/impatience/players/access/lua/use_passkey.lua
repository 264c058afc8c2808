-- A passkey that has been removed meanwhile must not come back.
local passkeys, id, entry = parts[1], ARGV[1], ARGV[2]
if redis.call('HEXISTS', passkeys, id) == 0 then
  return 'gone'
end
redis.call('HSET', passkeys, id, entry)
