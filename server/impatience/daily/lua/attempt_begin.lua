#!lua
-- Notes that a claimed attempt has its room. Does nothing for a player who has been deleted since.
local attempts, claim, mark = KEYS[1], ARGV[1], ARGV[2]
if redis.call('HEXISTS', attempts, claim) == 1 then
  redis.call('HSETNX', attempts, mark, '')
end
