#!lua
-- Appends a batch of events, each to its room's log, if its guards hold. Knows no game rules.
-- Answers with the time, then for each event the id of the one before it, or '' for a conflict.
--
-- A guard is the id of the event that the writer last saw. An id holds a number and a time, so
-- it never matches by chance, not even after Redis has lost the end of a log and numbers repeat.
local node, channel, ttl, skew, grace = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000) + skew
local stamp = string.format('%d', now)
local answers, news = { stamp }, {}

for index, append in ipairs(cjson.decode(ARGV[6])) do
  local room, event, revision, lane, lane_id, revises = unpack(append)
  local head = redis.call('HMGET', room, 'head', 'revision', lane, 'nodes')
  local previous, nodes = head[1] or '0-0', head[4] or node
  local holds
  if revision == '' then
    holds = head[1]
  else
    holds = (head[2] or '0-0') == revision and (head[3] or '') == lane_id
  end

  if holds then
    local number = string.match(previous, '^%d+') + 1
    local id = number .. '-' .. stamp
    redis.call('XADD', room .. ':log', id, 'e', event)
    if lane ~= '' then
      redis.call('HSET', room, 'head', id, lane, id)
    end
    if revises then
      redis.call('HSET', room, 'revision', id)
    end
    -- Anything but a plain action may leave work to do. If this node dies first, a sweep finds it.
    if lane == '' or revises then
      local bucket, code = string.match(room, '^(.*):room:(%w+)$')
      redis.call('HSET', room, 'head', id, 'stirred', number, 'nodes', nodes)
      redis.call('ZADD', bucket .. ':due', 'LT', string.format('%d', now + grace), code)
      redis.call('EXPIRE', room, ttl)
      redis.call('EXPIRE', room .. ':log', ttl)
    end
    if nodes ~= node then
      for other in string.gmatch(nodes, '%S+') do
        if other ~= node then
          news[other] = news[other] or {}
          table.insert(news[other], { string.match(room, '%w+$'), previous, id, event })
        end
      end
    end
  end
  answers[index + 1] = holds and previous or ''
end

for other, items in pairs(news) do
  redis.call('PUBLISH', channel .. other, cjson.encode(items))
end
return table.concat(answers, ',')
