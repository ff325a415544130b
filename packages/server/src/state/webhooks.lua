#!lua flags=allow-oom
-- Webhooks, and how far each has got. One for alerts has what it has told in `alerted`. One for events has two ids:
--   webhookTaken     its cursor: the last event that has been looked at, and made a delivery if it is wanted
--   webhookCursors   an event up to which nothing is left to deliver. It is the cursor while there is no other, as after a restore.
--
-- In:  { verb, id } and: for `add`, name, key and json; for `remove`, key; for `advance`, the cursor's `from` and `to`,
--      and the `jobKeys` of the deliveries between them; for `settle`, the cursor `from`, and any `oldestOwed` event up to it;
--      for `remember`, the SHA-1 that the ledger `was` and any `jobKeys` that it counts on, with the new ledger as text.
-- Out: true.

local MOST_WEBHOOKS = 16

local verbs = {}

function verbs.add(input)
  if redis.call('HGET', keys.webhooks, input.key) then
    refuse('webhookNameTaken', { name = input.name })
  elseif redis.call('HLEN', keys.webhooks) >= MOST_WEBHOOKS then
    refuse('tooManyWebhooks', { most = MOST_WEBHOOKS })
  end
  redis.call('HSET', keys.webhooks, input.key, input.json)
  redis.call('HSET', keys.webhookCursors, input.id, lastEventId())
end

function verbs.remove(input)
  local json = redis.call('HGET', keys.webhooks, input.key)
  if json and cjson.decode(json).id == input.id then
    redis.call('HDEL', keys.webhooks, input.key)
    redis.call('HDEL', keys.webhookCursors, input.id)
    redis.call('HDEL', keys.webhookTaken, input.id)
    redis.call('HDEL', keys.alerted, input.id)
  end
end

-- The events were read, and their jobs added, before this call, perhaps on a primary that has been replaced since. Once
-- they are found here, the replicas' confirmation of the cursor vouches for them too.
local function survived(input)
  return (not input.to or readEvent(input.to))
    and (#input.jobKeys == 0 or redis.call('EXISTS', unpack(input.jobKeys)) == #input.jobKeys)
end

local function cursorOf(id)
  return redis.call('HGET', keys.webhookTaken, id) or redis.call('HGET', keys.webhookCursors, id)
end

function verbs.advance(input)
  request.forgettable = true
  if cursorOf(input.id) == input.from and survived(input) then
    redis.call('HSET', keys.webhookTaken, input.id, input.to)
  end
end

local function eventBefore(id)
  local entry = redis.call('XREVRANGE', keys.events, '(' .. id, '-', 'COUNT', '1')[1]
  return entry and entry[1] or '0-0'
end

function verbs.settle(input)
  request.forgettable = true
  if cursorOf(input.id) == input.from then
    redis.call('HSET', keys.webhookTaken, input.id, input.from)
    redis.call('HSET', keys.webhookCursors, input.id, input.oldestOwed and eventBefore(input.oldestOwed) or input.from)
  end
end

function verbs.remember(input)
  request.forgettable = true
  local isAsRead = redis.sha1hex(redis.call('HGET', keys.alerted, input.id) or '') == input.was
  if isAsRead and redis.call('HGET', keys.webhookCursors, input.id) and survived(input) then
    redis.call('HSET', keys.alerted, input.id, inputText(1))
  end
end

return write(function(input)
  verbs[input.verb](input)
  return true
end)
