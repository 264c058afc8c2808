-- How many bytes these members' entries have.
local bytes = 0
for _, player in ipairs(ARGV) do
  bytes = bytes + redis.call('HSTRLEN', KEYS[1], player)
end
return bytes
