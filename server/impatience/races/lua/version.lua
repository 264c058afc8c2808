#!lua flags=no-writes
-- A record's size, its expiry and its first bytes, all at one moment.
local record, length = KEYS[1], ARGV[1]
return { redis.call('STRLEN', record), redis.call('PEXPIRETIME', record), redis.call('GETRANGE', record, 0, length - 1) }
