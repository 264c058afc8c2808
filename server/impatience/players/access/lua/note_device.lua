-- Stores a device, new or known. Past `most`, answers with the one that has been unused for longest.
local devices, entry, most = parts[2], ARGV[2], tonumber(ARGV[3])
redis.call('HSET', devices, own, entry)
if redis.call('HLEN', devices) > most then
  local all, idlest, idle_since = redis.call('HGETALL', devices), nil, math.huge
  for index = 1, #all, 2 do
    local seen_at = cjson.decode(all[index + 1]).seen_at
    if all[index] ~= own and seen_at < idle_since then
      idlest, idle_since = all[index], seen_at
    end
  end
  return idlest
end
