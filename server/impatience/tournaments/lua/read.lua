#!lua flags=no-writes
-- Answers with a tournament's version and, unless that is the one `known`, its state.
local tournament, known = KEYS[1], ARGV[1]
local version = redis.call('HGET', tournament, 'version')
return version and { version, version ~= known and redis.call('HGET', tournament, 'state') or '' }
