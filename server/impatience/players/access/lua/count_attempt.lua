#!lua
-- Adds `change` to an address's attempts in this hour. Answers 0, and adds nothing, if that would pass `most`.
local attempts, change, most = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local count = (tonumber(redis.call('GET', attempts)) or 0) + change
if count > most and change > 0 then
  return 0
elseif count <= 0 then
  redis.call('DEL', attempts)
else
  redis.call('SET', attempts, count, 'KEEPTTL')
  redis.call('EXPIRE', attempts, 3600, 'NX')
end
return 1
