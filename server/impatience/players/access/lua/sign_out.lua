-- Signs out the device whose digest starts with `wanted`. With none, all but the one that asks.
local devices, first, links, wanted, remembered = parts[2], parts[3], parts[4], ARGV[2], ARGV[3]
local digests, count = redis.call('HKEYS', devices), 0
local first_digest = redis.call('GET', first)
if first_digest and redis.call('HEXISTS', devices, first_digest) == 0 then
  table.insert(digests, first_digest)
end
for _, digest in ipairs(digests) do
  if (wanted == '' and digest ~= own) or (wanted ~= '' and digest:sub(1, #wanted) == wanted) then
    count = count + 1
    redis.call('HDEL', devices, digest)
    redis.call('LPUSH', signed_out, digest)
    if digest == first_digest then
      redis.call('DEL', first)
    end
  end
end
redis.call('LTRIM', signed_out, 0, remembered - 1)
-- A device that is shut out could have made a link to come back by.
if count > 0 or wanted == '' then
  redis.call('DEL', links)
end
return count
