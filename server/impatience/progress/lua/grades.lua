#!lua flags=no-writes
-- For each "<variant> <grade>": {races begun, wins, the one or two middle wins by time}. See add.lua.
local outcomes = KEYS[1]

local function count(words)
  return redis.call('ZLEXCOUNT', outcomes, '[' .. words .. ' ', '(' .. words .. '!')
end

local answers = {}
for index, group in ipairs(ARGV) do
  local won, middle = count(group .. ' won'), {}
  if won > 0 then
    local first = redis.call('ZLEXCOUNT', outcomes, '-', '(' .. group .. ' won ')
    middle = redis.call('ZRANGE', outcomes, first + math.floor((won - 1) / 2), first + math.floor(won / 2))
  end
  answers[index] = { count(group) - count(group .. ' void'), won, middle }
end
return answers
