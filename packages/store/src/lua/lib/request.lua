-- How every script is called and how it answers.
--
-- In:  ARGV is the input as JSON, the request's slot and its number, then any texts that Lua must not decode.
-- Out: one string. Its first line is the result as JSON; the others are attachments, which the result may point to.

local function inputText(position)
  return ARGV[3 + position]
end

local attachments = {}

-- A script sets `forgettable` when running it again would be right, as after an empty claim. No reply is then kept.
local request = { forgettable = false }

-- Ends the operation with an error for the caller. Scripts have no rollback: refuse before the first change.
local function refuse(code, message, field)
  error({ refused = code, message = message, field = field })
end

-- The operation's result, or its refusal, so that one bad item does not fail its batch.
local function attempt(operation, ...)
  local ok, result = pcall(operation, ...)
  if not ok and not (type(result) == 'table' and result.refused) then
    error(result)
  end
  return result
end

local function answer(main)
  local result = cjson.encode(attempt(main, cjson.decode(ARGV[1])))
  if #attachments == 0 then
    return result
  end
  return result .. '\n' .. table.concat(attachments, '\n')
end

-- Far longer than any call is resent for.
local REPLY_LIFETIME = 15 * 60 * 1000

-- Takes a flat list of slots and their contents.
local function dropOldReplies(slots) -- rare
  for index = 1, #slots, 2 do
    if queue.serverTime - tonumber(string.sub(slots[index + 1], 1, 13)) > REPLY_LIFETIME then
      redis.call('HDEL', keys.requests, slots[index])
    end
  end
end

-- Runs `main` at most once for a request, and answers a resent request as it did the first time.
--
-- A client has a slot for each write in flight, and numbers its requests upwards. A slot holds the time, number and
-- reply of its latest request, so replies take room by client rather than by request.
--
-- The slot is written even on a replay, because WAIT vouches only for what its own connection wrote.
local function write(main)
  local slot, number = ARGV[2], ARGV[3]
  local stored = redis.call('HGET', keys.requests, slot)
  local reply
  if stored then
    local storedNumber, replyAt = string.match(stored, '^%d+:(%d+):()')
    if storedNumber == number then
      reply = string.sub(stored, replyAt)
    elseif tonumber(storedNumber) > tonumber(number) then
      return redis.error_reply('BAYLINE_LATE the client has given this request up')
    end
  end
  if not reply then
    reply = answer(main)
    flush()
    if queue.changed or not request.forgettable then
      saveQueue()
    end
    if request.forgettable then
      return reply
    end
  end
  if not stored then
    -- Each new slot clears out old ones, so short-lived clients leave no growing trail even with no scheduler.
    dropOldReplies(redis.call('HRANDFIELD', keys.requests, '3', 'WITHVALUES'))
  end
  redis.call('HSET', keys.requests, slot, stamp(queue.serverTime) .. ':' .. number .. ':' .. reply)
  return reply
end
