#!lua flags=allow-oom
-- Renews a player's keys, and answers with the first of them, which is their name.
for _, key in ipairs(KEYS) do
  redis.call('EXPIRE', key, ARGV[1])
end
return redis.call('GET', KEYS[1])
