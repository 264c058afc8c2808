#!lua flags=allow-oom
-- Uses each family of commands that a node needs, on one scratch key, and leaves nothing behind.
local key, channel = KEYS[1], ARGV[1]
local families = {
  { { 'SET', key, '' }, { 'GET', key }, { 'EXISTS', key }, { 'EXPIRE', key, 60 }, { 'PEXPIRETIME', key } },
  { { 'HSET', key, 'a', '' }, { 'HMGET', key, 'a' } },
  { { 'RPUSH', key, 'a' }, { 'LLEN', key } },
  { { 'SADD', key, 'a' }, { 'SMEMBERS', key } },
  { { 'ZADD', key, 'LT', 0, 'a' }, { 'ZRANGE', key, 0, 0, 'BYSCORE' } },
  {
    { 'XADD', key, '1-1', 'e', '' },
    { 'XRANGE', key, '-', '+' },
    { 'XGROUP', 'CREATE', key, 'group', '0' },
    { 'XREADGROUP', 'GROUP', 'group', 'node', 'STREAMS', key, '>' },
    { 'XAUTOCLAIM', key, 'group', 'node', 0, '0' },
    { 'XPENDING', key, 'group' },
    { 'XINFO', 'GROUPS', key },
    { 'XACK', key, 'group', '1-1' },
    { 'XDEL', key, '1-1' },
    { 'XTRIM', key, 'MINID', 0 },
  },
  { { 'TIME' }, { 'PUBLISH', channel, '' } },
}
redis.call('DEL', key) -- Nothing is written that could not be deleted.
for _, commands in ipairs(families) do
  for _, command in ipairs(commands) do
    local answer = redis.pcall(unpack(command))
    if type(answer) == 'table' and answer.err then
      redis.call('DEL', key)
      return redis.error_reply(answer.err .. ' (' .. command[1] .. ')')
    end
  end
  redis.call('DEL', key)
end
return cjson.encode(true)
