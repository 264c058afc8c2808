#!lua flags=allow-oom
-- Reads the first `count` keys, which are sets or hashes, and then deletes any further keys.
local count, references = tonumber(ARGV[1]), {}
for index, key in ipairs(KEYS) do
  if index <= count then
    references[index] = redis.call(redis.call('TYPE', key).ok == 'hash' and 'HKEYS' or 'SMEMBERS', key)
  else
    redis.call('DEL', key)
  end
end
return references
