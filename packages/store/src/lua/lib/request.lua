-- How every script is called and how it answers.
--
-- In:  ARGV is the input as JSON, the request's slot and its number, then any texts that Lua must not decode.
-- Out: one string, of lines: a label, the result as JSON, and any attachments, which the result may point to.

local function inputText(position)
  return ARGV[3 + position]
end

local attachments = {}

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
local function replyOf(result, label)
  attachments[-1], attachments[0] = label, cjson.encode(result)
  return table.concat(attachments, '\n', -1, #attachments)
end

local function answer(main)
  return replyOf(attempt(main, cjson.decode(ARGV[1])), '')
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

-- A client has a slot for each write in flight, and numbers its requests upwards. A slot holds the label of its latest
-- request, which is its time and number, and in a second field its reply. So replies take room by client, not by request.
local function openRequest()
  local stored = redis.call('HGET', keys.requests, ARGV[2])
  return {
    input = cjson.decode(ARGV[1]),
    label = stamp(queue.serverTime) .. ARGV[3],
    hasSlot = stored ~= false,
    -- Above zero for a new request, zero for a resent one, and below for one that its client has given up.
    lead = stored and ARGV[3] - string.sub(stored, 14) or 1,
    -- A script sets this when running it again would be right, as after an empty claim. No reply is then kept.
    forgettable = false,
  }
end

local request = openRequest()

local function keepReply(reply)
  redis.call('HSET', keys.requests, ARGV[2], request.label, '=' .. ARGV[2], reply)
  if not request.hasSlot then
    -- Each new slot clears out old ones, so short-lived clients leave no growing trail even with no scheduler.
    dropOldReplies(redis.call('HRANDFIELD', keys.requests, '6', 'WITHVALUES'))
  end
  return reply
end

local function commit(reply)
  if queue.changed or not request.forgettable then
    saveQueue()
  end
  return request.forgettable and reply or keepReply(reply)
end

-- Runs `main` at most once for a request, and answers a resent request as it did the first time.
local function write(main)
  if request.lead < 0 then
    return redis.error_reply('BAYLINE_LATE the client has given this request up')
  end
  local reply = request.lead == 0 and redis.call('HGET', keys.requests, '=' .. ARGV[2])
  if reply then
    -- Written again, because WAIT vouches only for what its own connection wrote.
    return keepReply(reply)
  end
  reply = replyOf(attempt(main, request.input), request.label)
  flush()
  return commit(reply)
end

-- A shortcut does a script's commonest case in straight lines, with no table for an order and few definitions. It leaves
-- every key as the long way would; or it writes nothing and returns nil, and the script goes on to `write`.
local function tryShortcut(shortcut)
  local result = request.lead > 0 and shortcut(request.input)
  return result and commit(replyOf(result, request.label))
end
