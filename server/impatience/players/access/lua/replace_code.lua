-- Answers with the recovery code's entry that this replaces, if there was one.
local recovery, entry = parts[2], ARGV[2]
local before = redis.call('SPOP', recovery)
redis.call('SADD', recovery, entry)
return before or nil
