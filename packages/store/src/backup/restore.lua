#!lua
-- The steps of a restore. From `take` to `open`, `format` in `meta` is "restoring", so every other script refuses the queue.
-- Each step may be sent again. Meanwhile `meta` also has:
--   restoreOf        the id of what is being restored, which stays afterwards
--   formatBefore     until the queue that is being replaced is cleared, its format
--   restoredLines    once the queue is clear, how many commands it has been given
--
-- In:  { verb, id } and what that verb's comment names.
-- Out: true, unless the verb's comment says otherwise.

local format, restoreOf, formatBefore, restoredLines =
  unpack(redis.call('HMGET', keys.meta, 'format', 'restoreOf', 'formatBefore', 'restoredLines'))

local isRestoring = format == 'restoring'

local verbs = {}

local function beginLoading(id)
  redis.call('HSET', keys.meta, 'format', 'restoring', 'restoreOf', id, 'restoredLines', '0')
end

-- { replace }. Returns whether it has taken a queue that was in use. The same restore goes on from where it was cut short.
function verbs.take(input)
  if restoredLines and restoreOf == input.id then
    return false
  elseif redis.call('EXISTS', unpack(KEYS)) == 0 then
    beginLoading(input.id)
    return false
  end
  local inUse = formatBefore or not isRestoring and (format or FORMAT)
  if inUse and not input.replace then
    refuse('queueNotEmpty')
  elseif not redis.acl_check_cmd('UNLINK', unpack(KEYS)) then
    refuse('mayNotEmptyQueue')
  end
  redis.call('HSET', keys.meta, 'format', 'restoring', 'restoreOf', input.id)
  redis.call('HDEL', keys.meta, 'restoredLines')
  if inUse then
    redis.call('HSET', keys.meta, 'formatBefore', inUse)
  end
  return inUse ~= false
end

function verbs.giveBack()
  if formatBefore then
    redis.call('HSET', keys.meta, 'format', formatBefore)
    redis.call('HDEL', keys.meta, 'formatBefore')
  end
end

-- The keys are deleted outright, since a stream that has only been emptied still refuses the ids that it once had.
function verbs.clear(input)
  if not restoredLines then
    -- The service stays where it is, wherever the backup was taken.
    local serviceUrl = redis.call('HGET', keys.meta, 'serviceUrl')
    redis.call('UNLINK', unpack(KEYS))
    beginLoading(input.id)
    if serviceUrl then
      redis.call('HSET', keys.meta, 'serviceUrl', serviceUrl)
    end
  end
end

-- The commands come with one character for each byte, and those past 127 have become two bytes on the way.
local function byteFrom(first, second)
  return string.char((string.byte(first) - 192) * 64 + string.byte(second) - 128)
end

-- { before }, which is how many commands precede these. The text is a list of them, as JSON.
function verbs.load(input)
  if input.fullRedis then
    refuse('redisFull', { address = input.fullRedis })
  end
  local commands = cjson.decode((string.gsub(inputText(1), '([\194\195])(.)', byteFrom)))
  for index = restoredLines - input.before + 1, #commands do
    local words = commands[index]
    redis.call(words[1], keys[words[2]], unpack(words, 3))
  end
  redis.call('HSET', keys.meta, 'restoredLines', string.format('%d', math.max(restoredLines, input.before + #commands)))
end

-- { before, format }
function verbs.open(input)
  redis.call('HSET', keys.meta, 'format', isRestoring and input.format or format)
  redis.call('HDEL', keys.meta, 'restoredLines')
end

return answer(function(input)
  if input.verb ~= 'take' and (restoreOf ~= input.id or input.verb ~= 'open' and not isRestoring) then
    refuse('restoreOvertaken')
  elseif input.before and isRestoring and (tonumber(restoredLines) or -1) < input.before then
    -- A failover or a restart has lost steps that were acknowledged.
    refuse('restoreCutOff')
  end
  return verbs[input.verb](input) ~= false
end)
