#!lua
-- Puts a player's skill on a ladder, unless it has one that rests on as many races.
local order, skills, raced_at = unpack(KEYS)
local player, skill, score, now, ttl = unpack(ARGV)
local before = redis.call('HGET', skills, player)
if not before or cjson.decode(before).races < cjson.decode(skill).races then
  redis.call('ZADD', order, score, player)
  redis.call('HSET', skills, player, skill)
  redis.call('ZADD', raced_at, now, player)
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, ttl)
  end
end
