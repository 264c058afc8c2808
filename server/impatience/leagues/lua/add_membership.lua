-- Adds a league to a player's own list, unless that is full. Answers with 1 if the league is on it.
local memberships, code, most = parts[1], ARGV[1], tonumber(ARGV[2])
if redis.call('SCARD', memberships) < most then
  redis.call('SADD', memberships, code)
end
return redis.call('SISMEMBER', memberships, code)
