#!lua flags=allow-oom
-- Claims the notices that are due, at most one for each club, and none of a club that is resting.
-- A notice's id starts with its club's code.
local due, notices, resting = unpack(KEYS)
local now, claimed_until, most = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', resting, '-inf', now)
local claimed = {}
for _, id in ipairs(redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)) do
  if redis.call('ZADD', resting, 'NX', claimed_until, string.match(id, '^%S+')) == 1 then
    redis.call('ZADD', due, claimed_until, id)
    table.insert(claimed, { id, redis.call('HGET', notices, id) })
  else
    redis.call('ZADD', due, now + 1, id) -- Behind the others that are due.
  end
end
return claimed
