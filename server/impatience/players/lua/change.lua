#!lua
-- Wraps a feature's change to a player's record. It runs only if the player exists, so nothing is ever
-- written for one who was deleted. Afterwards the parts that it may have made get the record's lifetime.
local function change(parts)
--[[ the change ]]
end

local NO_KEY, NO_EXPIRY = -2, -1
local expires_at = redis.call('PEXPIRETIME', KEYS[1])
if expires_at == NO_KEY then
  return false
end
local parts = { unpack(KEYS, 2) }
local answer = change(parts)
for _, part in ipairs(parts) do
  if expires_at == NO_EXPIRY then
    redis.call('PERSIST', part)
  else
    redis.call('PEXPIREAT', part, string.format('%d', expires_at))
  end
end
return { answer }
