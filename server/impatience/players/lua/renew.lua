#!lua flags=allow-oom
-- Begins a guest's lifetime afresh, and answers with the first two parts: their name, and a program's mark.
-- A record with no expiry stays that way. One that has either of the next two parts, a way back in, loses its expiry.
local kept_for_good = redis.call('TTL', KEYS[1]) == -1 or redis.call('EXISTS', KEYS[3], KEYS[4]) > 0
for _, part in ipairs(KEYS) do
  if kept_for_good then
    redis.call('PERSIST', part)
  else
    redis.call('EXPIRE', part, ARGV[1])
  end
end
return redis.call('MGET', KEYS[1], KEYS[2])
