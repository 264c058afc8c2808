-- Notes a deal that the player has played, and forgets those that can no longer be anybody's ghost.
local deal, at, oldest = unpack(ARGV)
redis.call('ZADD', parts[1], 'GT', at, deal)
redis.call('ZREMRANGEBYSCORE', parts[1], '-inf', oldest)
