#!lua
-- Runs one command on a part of a league that exists, and gives the part the league's lifetime.
local name, part = unpack(KEYS)
local ttl = redis.call('PTTL', name)
if ttl > 0 then
  redis.call(ARGV[1], part, unpack(ARGV, 2))
  redis.call('PEXPIRE', part, ttl)
end
