#!lua
-- Stores a tournament, if its version is still the one `known`. That is '' for a new one.
local tournament = KEYS[1]
local known, version, state, summary, ttl_ms = unpack(ARGV)
if (redis.call('HGET', tournament, 'version') or '') ~= known then
  return 0
end
redis.call('HSET', tournament, 'version', version, 'state', state, 'summary', summary)
redis.call('PEXPIRE', tournament, ttl_ms)
return 1
