#!lua flags=allow-oom
-- Claims whatever is due, by putting it off until `retry_at`, in case this node dies too.
local now, retry_at, most = ARGV[1], ARGV[2], ARGV[3]
local codes = {}
for _, deadlines in ipairs(KEYS) do
  for _, code in ipairs(redis.call('ZRANGE', deadlines, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)) do
    redis.call('ZADD', deadlines, retry_at, code)
    table.insert(codes, code)
  end
end
return codes
