#!lua
-- Appends a batch of events to their rooms' logs, each if its guards hold. Knows no game rules.
-- Answers with the time, then for each event the id of the one before it, or '' for a conflict.
-- A writer who waits for replicas has it hold the news: each channel and message follows, to publish later.
--
-- A guard is the id of an event that the writer takes to be the latest of its kind. An id holds a number and
-- a time, so it never matches by chance, not even after Redis has lost the end of a log and numbers repeat.
local call, format, match = redis.call, string.format, string.match
local node, channel, ttl, follow_up_ms, skew, holds_news = unpack(ARGV, 1, 6)
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + skew
local stamp = format('%d', now)
local answers, news = { stamp }, {}

-- Anything but a plain action may leave work to do. If this node dies first, a sweep finds the room.
-- The field `stirred` holds the number of the latest such event, for schedule.lua.
local function mark_due(room, number, revision, nodes)
  local bucket, code = match(room, '^(.*):room:(%w+)$')
  call('HSET', room, 'stirred', number, 'revision', revision, 'nodes', nodes)
  call('ZADD', bucket .. ':due', 'LT', format('%d', now + follow_up_ms), code)
  call('EXPIRE', room, ttl)
  call('EXPIRE', room .. ':log', ttl)
end

local function announce_finished(room, entry)
  local stream = match(room, '^(.*):room:%w+$') .. ':finished'
  call('XADD', stream, '*', 'e', entry)
  call('EXPIRE', stream, ttl)
end

-- A writer who has seen the revision has seen every action before it, so those guard nothing.
local function is_older(id, revision)
  return id == '' or tonumber(match(id, '^%d+')) <= tonumber(match(revision, '^%d+'))
end

local function publish(room, nodes, previous, id, event)
  for other in string.gmatch(nodes, '%S+') do
    if other ~= node then
      news[other] = news[other] or {}
      table.insert(news[other], { match(room, '%w+$'), previous, id, event })
    end
  end
end

-- Each event has a guard key, which is '' unless it is an action, and four `fields`:
--   its line;
--   the revision that it rests on, or '' for a note;
--   a detail. For an action: the player's action before it. For another event: '', or the guard key of a
--     player who has gone, or an entry for the stream of finished races;
--   whether it becomes the revision.
-- The room's head is read once and written once for all of them.
local function append(room, guard_keys, fields)
  local stored = call('HMGET', room, 'head', 'revision', 'nodes', unpack(guard_keys))
  local head, revision, nodes = stored[1] or '0-0', stored[2] or '0-0', stored[3] or node
  local number, log, last_actions, changes, due = match(head, '^%d+') + 0, room .. ':log', {}, {}, false

  for index, guard_key in ipairs(guard_keys) do
    local event, known_revision, detail, revises = unpack(fields, 4 * index - 3, 4 * index)
    local is_action, holds = guard_key ~= '', known_revision == revision
    if is_action then
      local latest = last_actions[guard_key] or stored[3 + index] or ''
      holds = holds and (detail == latest or (is_older(detail, revision) and is_older(latest, revision)))
    elseif known_revision == '' then
      holds = number > 0
    end
    answers[#answers + 1] = holds and head or ''
    if holds then
      number = number + 1
      local id = format('%d-%s', number, stamp)
      call('XADD', log, id, 'e', event)
      if nodes ~= node then
        publish(room, nodes, head, id, event)
      end
      if is_action then
        last_actions[guard_key], changes[#changes + 1], changes[#changes + 2] = id, guard_key, id
      elseif match(detail, '^@') then
        -- A node of 243c8f3, whose id is all hex digits, cannot do without a guard that it has once seen.
        if not match(' ' .. nodes .. ' ', ' %x+ ') then
          call('HDEL', room, detail)
        end
      elseif detail ~= '' then
        announce_finished(room, detail)
      end
      if revises or not is_action then
        due, revision = number, revises and id or revision
      end
      head = id
    end
  end

  if head ~= (stored[1] or '0-0') then
    call('HSET', room, 'head', head, unpack(changes))
  end
  if due then
    mark_due(room, due, revision, nodes)
  end
end

local batch = cjson.decode(ARGV[7])
for index = 1, #batch, 3 do
  append(batch[index], batch[index + 1], batch[index + 2])
end
local answer = { table.concat(answers, ',') }
for other, items in pairs(news) do
  if holds_news == '' then
    call('PUBLISH', channel .. other, cjson.encode(items))
  else
    answer[#answer + 1], answer[#answer + 2] = channel .. other, cjson.encode(items)
  end
end
return answer
