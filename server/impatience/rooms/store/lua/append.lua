#!lua
-- Appends a batch of events to their rooms' logs, each unless it conflicts. Knows no game rules.
--
-- Each room comes as { key, known, number, terms, line, terms, line, … }. `known` is the id of the latest event
-- that the writer had seen, and `number` its number. An id holds a time too, so it never matches by chance, not
-- even after Redis has lost the end of a log and numbers repeat.
--
-- The terms of a plain action are its guard: the field of the head that holds that player's latest action.
-- Those of any other event are a table, with what applies of:
--   guard     as above, for an action that ends a run
--   note      it conflicts with nothing, and does not become the revision
--   unseats   the guard of a player who has gone
--   finished  an entry for the stream of finished races
--
-- Answers with { time, surprises, news }. A room is a surprise if its log had gone on or an event was refused:
-- { its place in the batch, the id that the new events follow, the places of those refused }. News is for a writer
-- who waits for replicas, and so must publish later: { channel, message } for each other node.
local call, format, match = redis.call, string.format, string.match
local node, channel, ttl, follow_up_ms, skew, holds_news, batch = unpack(ARGV)
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + skew
local stamp = format('%d', now)
local surprises, news, acted_in = {}, {}, {}

local function number_of(id)
  return id and tonumber(match(id, '^%d+')) or 0
end

-- For a writer who is behind: whether a change has come since. Notes the players who have acted since.
local function has_changed(item)
  local room, known, number = item[1], item[2], item[3]
  if number == 0 then
    return call('EXISTS', room) == 1
  end
  if #call('XRANGE', room .. ':log', known, known) == 0 or number_of(call('HGET', room, 'revision')) > number then
    return true
  end
  for index = 4, #item, 2 do
    local guard = type(item[index]) == 'string' and item[index] or item[index].guard
    if guard and number_of(call('HGET', room, guard)) > number then
      acted_in[guard] = room
    end
  end
  return false
end

-- Anything but a plain action may leave work to do. If this node dies first, a sweep finds the room.
-- The field `stirred` holds the number of the latest such event, for schedule.lua.
local function follow_up(room, nodes, id, terms)
  local bucket, code = match(room, '^(.*):room:(%w+)$')
  call('HSET', room, 'stirred', match(id, '^%d+'), 'nodes', nodes)
  if not terms.note then
    call('HSET', room, 'revision', id)
  end
  -- A node of 243c8f3, whose id is all hex digits, cannot do without a guard that it has once seen.
  if terms.unseats and not match(' ' .. nodes .. ' ', ' %x+ ') then
    call('HDEL', room, terms.unseats)
  end
  if terms.finished then
    call('XADD', bucket .. ':finished', '*', 'e', terms.finished)
    call('EXPIRE', bucket .. ':finished', ttl)
  end
  call('ZADD', bucket .. ':due', 'LT', format('%d', now + follow_up_ms), code)
  call('EXPIRE', room, ttl)
  call('EXPIRE', room .. ':log', ttl)
end

for place, item in ipairs(cjson.decode(batch)) do
  local room, number, is_changed, surprise = item[1], item[3], false, nil
  local stored = call('HMGET', room, 'head', 'nodes')
  local head, nodes, log, changes = stored[1], stored[2] or node, room .. ':log', {}
  if head ~= item[2] then
    is_changed, number, head = has_changed(item), number_of(head), head or '0-0'
    surprise = { place, head, {} }
  end

  for index = 4, #item, 2 do
    local terms, line = item[index], item[index + 1]
    local is_plain = type(terms) == 'string'
    local guard = is_plain and terms or terms.guard
    local conflicts = is_changed or (guard and acted_in[guard] == room)
    if not is_plain and terms.note then
      conflicts = number == 0
    end
    if conflicts then
      surprise = surprise or { place, item[2], {} }
      table.insert(surprise[3], index / 2 - 1)
    else
      number = number + 1
      local id = format('%d-%s', number, stamp)
      call('XADD', log, id, 'e', line)
      if nodes ~= node then
        for other in string.gmatch(nodes, '%S+') do
          news[other] = news[other] or {}
          table.insert(news[other], { match(room, '%w+$'), head, id, line })
        end
      end
      if guard then
        acted_in[guard], changes[#changes + 1], changes[#changes + 2] = room, guard, id
      end
      if not is_plain then
        is_changed = is_changed or not terms.note
        follow_up(room, nodes, id, terms)
      end
      head = id
    end
  end

  if not surprise or head ~= surprise[2] then
    call('HSET', room, 'head', head, unpack(changes))
  end
  surprises[#surprises + 1] = surprise
end

local held = {}
news[node] = nil
for other, items in pairs(news) do
  if holds_news == '' then
    call('PUBLISH', channel .. other, cjson.encode(items))
  else
    held[#held + 1] = { channel .. other, cjson.encode(items) }
  end
end
return { stamp, surprises, held }
