#!lua
-- Adds a league to those of a player who exists, unless they have too many.
local name, leagues, code, most = KEYS[1], KEYS[2], ARGV[1], tonumber(ARGV[2])
local ttl = redis.call('PTTL', name)
if ttl < 0 then
  return 'gone'
end
if redis.call('SISMEMBER', leagues, code) == 0 and redis.call('SCARD', leagues) >= most then
  return 'full'
end
redis.call('SADD', leagues, code)
redis.call('PEXPIRE', leagues, ttl)
return 'done'
