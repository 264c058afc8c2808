#!lua flags=allow-oom
-- Acknowledges an entry for one consumer group, and deletes it once every group that it is for has done so.
local stream, group, id = KEYS[1], ARGV[1], ARGV[2]
redis.call('XACK', stream, group, id)

local function is_before(one, other)
  local one_ms, one_seq = string.match(one, '(%d+)-(%d+)')
  local other_ms, other_seq = string.match(other, '(%d+)-(%d+)')
  return one_ms + 0 < other_ms + 0 or (one_ms == other_ms and one_seq + 0 < other_seq + 0)
end

local last_delivered = {}
for _, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
  local info = {}
  for index = 1, #fields, 2 do
    info[fields[index]] = fields[index + 1]
  end
  last_delivered[info['name']] = info['last-delivered-id']
end

local entry = redis.call('XRANGE', stream, id, id)[1]
if not entry then
  return
end
for _, name in ipairs(cjson.decode(entry[2][2]).consumers) do
  if is_before(last_delivered[name] or '0-0', id) or #redis.call('XPENDING', stream, name, id, id, 1) > 0 then
    return
  end
end
redis.call('XDEL', stream, id)
