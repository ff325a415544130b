-- Makes each write happen once, however often it is sent.

-- Far longer than any call is resent for.
local REPLY_LIFETIME = 15 * 60 * 1000

-- Takes a stored label or reply, which both start with a time. It is old only if the client's clock says so too. Otherwise
-- a jump of the server's clock would drop replies that are about to be asked for again.
local function isExpired(labelled)
  return math.min(queue.serverTime, call.time) - string.sub(labelled, 1, 13) > REPLY_LIFETIME
end

-- Takes a flat list of fields and their values.
local function dropOldReplies(slots)
  for index = 1, #slots, 2 do
    if isExpired(slots[index + 1]) then
      redis.call('HDEL', keys.requests, slots[index])
    end
  end
end

-- A client has a slot for each write in flight, and numbers its requests upwards. A slot holds the label of its latest
-- request, which is its time and number, and in a second field its reply. So replies take room by client, not by request.
local function openRequest()
  local stored = redis.call('HGET', keys.requests, call.slot)
  local number, latest = tonumber(call.number), stored and tonumber(string.sub(stored, 14))
  return {
    label = stamp(math.max(queue.serverTime, call.time)) .. call.number,
    hasSlot = stored ~= false,
    -- An idempotency key names its slot, and any client may repeat it.
    isKeyed = number == 0,
    isResent = number == latest,
    -- Its client has given it up, and has sent a later one in the same slot.
    isAbandoned = latest and number < latest,
    -- A script sets this when running it again would be right, as after an empty claim. No reply is then kept.
    forgettable = false,
  }
end

local request = openRequest()

local function keepReply(reply)
  redis.call('HSET', keys.requests, call.slot, request.label, '=' .. call.slot, reply)
  if not request.hasSlot then
    -- Each new slot clears out old ones, so short-lived clients leave no growing trail even with no scheduler.
    dropOldReplies(redis.call('HRANDFIELD', keys.requests, '6', 'WITHVALUES'))
  end
  return reply
end

-- Runs `main` at most once for a request, and answers a resent request as it did the first time.
local function write(main)
  if request.isAbandoned then
    return redis.error_reply('BAYLINE_LATE the client has given this request up')
  end
  local reply = request.isResent and redis.call('HGET', keys.requests, '=' .. call.slot)
  -- An idempotency key expires on time, even if its reply has not been deleted yet.
  if reply and not (request.isKeyed and isExpired(reply)) then
    -- It is written again because WAIT confirms only the writes of its own connection.
    return keepReply(reply)
  end
  if queue.mayBeBackedUp then
    redis = require('layout/journal').withJournal(redis)
  end
  local result = attempt(main, call.input)
  reply = replyOf(result, request.forgettable and '' or request.label)
  flush()
  if queue.changed or not request.forgettable then
    saveQueue()
  end
  return request.forgettable and reply or keepReply(reply)
end
