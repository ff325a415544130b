#!lua
-- The queue's own settings.
--
-- In:  { verb, by } and: for `policy`, the `fields` to change, any reason and any `mayDelete`; for `setClock`, the `time`.
--      `useManualClock` and `resetClock` take nothing more.
-- Out: { timeAndPolicy }, after the change.

local settings = {}

local function setTime(rawTime, now)
  queue.steadyTime = math.max(queue.steadyTime, rawTime + queue.lostMs)
  queue.rawTime, queue.now, queue.nowText, queue.lostMs = rawTime, now, stamp(now), queue.steadyTime - rawTime
end

local function requireNoDeletion(retentionMs)
  if retentionMs and retentionMs < queue.policy.retentionMs then
    local count = redis.call('ZCOUNT', keys.closed, '-inf', string.format('%d', queue.now - retentionMs))
    if count > 0 then
      refuse('retentionWouldDelete', { count = count })
    end
  end
end

function settings.policy(input)
  if input.mayDelete == false then
    requireNoDeletion(input.fields.retentionMs)
  end
  changePolicy(input.fields, input.by, input.reason)
end

function settings.useManualClock()
  if not queue.exists then
    redis.call('HSET', keys.meta, 'manualTime', '0')
    queue.steadyTime = 0
    setTime(0, 0)
  elseif not queue.manual then
    refuse('clockAlreadyRuns')
  end
end

function settings.setClock(input)
  if not queue.manual then
    refuse('clockNotManual')
  end
  redis.call('HSET', keys.meta, 'manualTime', string.format('%d', input.time))
  setTime(input.time, math.max(queue.now, input.time))
end

function settings.resetClock()
  if queue.now > queue.rawTime then
    setTime(queue.rawTime, queue.rawTime)
    queue.nextWake = queue.now
    beginRescan()
    redis.call('HSET', keys.meta, 'clockWasReset', '1', 'marksPassed', '{}')
  end
end

return write(function(input)
  -- A refusal must not create the queue, and with it settle which clock it has.
  request.forgettable = true
  settings[input.verb](input)
  request.forgettable = false
  return { timeAndPolicy = timeAndPolicy() }
end)
