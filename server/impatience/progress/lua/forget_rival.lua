-- Takes a rival out of a player's head-to-head records in one game. See add.lua.
local rivals, rival_order = unpack(parts)
local variant, rival = unpack(ARGV)
local stored = redis.call('HGET', rivals, variant .. ' ' .. rival)
if stored then
  redis.call('ZREM', rival_order, order_of(variant, rival, cjson.decode(stored)))
  redis.call('HDEL', rivals, variant .. ' ' .. rival)
end
