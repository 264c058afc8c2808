#!lua
-- Appends a batch of events to their rooms' logs, each if its guards hold. Knows no game rules.
-- Answers with the time, then for each event the id of the one before it, or '' for a conflict.
--
-- A guard is the id of the event that the writer last saw. An id holds a number and a time, so
-- it never matches by chance, not even after Redis has lost the end of a log and numbers repeat.
local call, format, match = redis.call, string.format, string.match
local node, channel, ttl, skew, grace = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local time = call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + skew
local stamp = format('%d', now)
local answers, news = { stamp }, {}

-- Anything but a plain action may leave work to do. If this node dies first, a sweep finds it.
local function stir(room, number, revision, nodes)
  local bucket, code = match(room, '^(.*):room:(%w+)$')
  call('HSET', room, 'stirred', number, 'revision', revision, 'nodes', nodes)
  call('ZADD', bucket .. ':due', 'LT', format('%d', now + grace), code)
  call('EXPIRE', room, ttl)
  call('EXPIRE', room .. ':log', ttl)
end

local function publish(room, nodes, previous, id, event)
  for other in string.gmatch(nodes, '%S+') do
    if other ~= node then
      news[other] = news[other] or {}
      table.insert(news[other], { match(room, '%w+$'), previous, id, event })
    end
  end
end

-- Each event has a lane and four `fields`. The head is read once and written once for all of them.
local function append(room, lanes, fields)
  local stored = call('HMGET', room, 'head', 'revision', 'nodes', unpack(lanes))
  local head, revision, nodes = stored[1] or '0-0', stored[2] or '0-0', stored[3] or node
  local number, log, latest, changes, stirred = match(head, '^%d+') + 0, room .. ':log', {}, {}, false

  for index, lane in ipairs(lanes) do
    local event, known_revision, known_lane, revises = unpack(fields, 4 * index - 3, 4 * index)
    local holds
    if known_revision == '' then
      holds = number > 0
    else
      holds = known_revision == revision and known_lane == (latest[lane] or stored[3 + index] or '')
    end
    answers[#answers + 1] = holds and head or ''
    if holds then
      number = number + 1
      local id = format('%d-%s', number, stamp)
      call('XADD', log, id, 'e', event)
      if nodes ~= node then
        publish(room, nodes, head, id, event)
      end
      if lane ~= '' then
        latest[lane], changes[#changes + 1], changes[#changes + 2] = id, lane, id
      end
      if lane == '' or revises then
        stirred, revision = number, revises and id or revision
      end
      head = id
    end
  end

  if head ~= (stored[1] or '0-0') then
    call('HSET', room, 'head', head, unpack(changes))
  end
  if stirred then
    stir(room, stirred, revision, nodes)
  end
end

local batch = cjson.decode(ARGV[6])
for index = 1, #batch, 3 do
  append(batch[index], batch[index + 1], batch[index + 2])
end
for other, items in pairs(news) do
  call('PUBLISH', channel .. other, cjson.encode(items))
end
return table.concat(answers, ',')
