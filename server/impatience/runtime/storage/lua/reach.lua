#!lua flags=allow-oom
-- Sets the keys in KEYS, and those in ARGV too, which it has not declared.
for _, keys in ipairs({ KEYS, ARGV }) do
  for _, key in ipairs(keys) do
    redis.call('SET', key, 1, 'EX', 60)
  end
end
