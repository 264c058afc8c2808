#!lua flags=allow-oom
-- Begins a guest's lifetime afresh, and answers with their name, which is the first part.
-- A record with no expiry stays that way.
local kept_for_good = redis.call('TTL', KEYS[1]) == -1
for _, part in ipairs(KEYS) do
  if kept_for_good then
    redis.call('PERSIST', part)
  else
    redis.call('EXPIRE', part, ARGV[1])
  end
end
return redis.call('GET', KEYS[1])
