#!lua flags=allow-oom
-- Puts a record into another form, and keeps its lifetime. Leaves one that was saved again, or has expired.
local record, size, expires_at, value = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
if redis.call('STRLEN', record) == size and redis.call('PEXPIRETIME', record) == expires_at then
  redis.call('SET', record, value, 'KEEPTTL')
end
