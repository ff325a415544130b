-- How every script is called and how it answers.
--
-- In:  ARGV is the input as JSON, the request's slot and its number, then any texts that Lua must not decode.
-- Out: one string, of lines: a label, the result as JSON, and any attachments, which the result may point to.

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

-- Redis hashes every byte of each new string, so the reply is put together just once.
local function answer(main, label)
  attachments[-1], attachments[0] = label or '', cjson.encode(attempt(main, cjson.decode(ARGV[1])))
  return table.concat(attachments, '\n', -1, #attachments)
end

-- Far longer than any call is resent for.
local REPLY_LIFETIME = 15 * 60 * 1000

-- Takes a flat list of fields and their values, each of which starts with a label.
local function dropOldReplies(slots) -- rare
  for index = 1, #slots, 2 do
    if queue.serverTime - tonumber(string.sub(slots[index + 1], 1, 13)) > REPLY_LIFETIME then
      redis.call('HDEL', keys.requests, slots[index])
    end
  end
end

-- Runs `main` at most once for a request, and answers a resent request as it did the first time.
--
-- A client has a slot for each write in flight, and numbers its requests upwards. A slot holds the label of its latest
-- request, which is its time and number, and in a second field its reply. So replies take room by client, not by request.
--
-- The slot is written even on a replay, because WAIT vouches only for what its own connection wrote.
local function write(main)
  local slot, number = ARGV[2], ARGV[3]
  local label = stamp(queue.serverTime) .. number
  local stored = redis.call('HGET', keys.requests, slot)
  local lead = stored and number - string.sub(stored, 14)
  if lead and lead < 0 then
    return redis.error_reply('BAYLINE_LATE the client has given this request up')
  end
  local reply = lead == 0 and redis.call('HGET', keys.requests, '=' .. slot)
  if not reply then
    reply = answer(main, label)
    flush()
    if queue.changed or not request.forgettable then
      saveQueue()
    end
    if request.forgettable then
      return reply
    end
  end
  redis.call('HSET', keys.requests, slot, label, '=' .. slot, reply)
  if not stored then
    -- Each new slot clears out old ones, so short-lived clients leave no growing trail even with no scheduler.
    dropOldReplies(redis.call('HRANDFIELD', keys.requests, '6', 'WITHVALUES'))
  end
  return reply
end
