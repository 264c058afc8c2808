#!lua
-- Keeps a code from being opened in its narrow bucket, so that it can be opened in its wide one.
-- Answers with 0 if a room is there already.
--
-- An opening conflicts with any head. One from 243c8f3 conflicts with any revision but '0-0'.
-- With no other field, this is no room to anyone who reads it.
local room, seconds = KEYS[1], ARGV[1]
if redis.call('HEXISTS', room, 'head') == 1 then
  return 0
end
redis.call('HSET', room, 'revision', '0-1')
redis.call('EXPIRE', room, seconds)
return 1
