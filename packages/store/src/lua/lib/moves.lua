-- Every move between states. Callers check that a move is allowed, and write its event.

local function setWake(order, time)
  order.time = stamp(time)
  queue.nextWake = math.min(queue.nextWake, time)
end

-- The one way out of a state: its holder, token and reason end with it.
local function leave(order, completed)
  change(order)
  local more = order.more
  if order.state == 'assigned' then
    creditWork(order, completed)
  end
  order.holder, order.token, order.time = '', '', ''
  if next(more) then
    more.mechanic, more.mechanicKey, more.assignedAt, more.startedAt, more.offDuty = nil, nil, nil, nil, nil
    more.deferredFor, more.reason = nil, nil
  end
end

-- With no `time`, it stays until someone resumes it.
local function defer(order, cause, time, reason)
  leave(order)
  order.state, order.more.deferredFor, order.more.reason = 'deferred', cause, reason
  if time then
    setWake(order, time)
  end
end

-- The one way into `waiting`. Age and sequence are untouched, so the order has its old place.
local function putBack(order)
  local notBefore = order.more.notBefore
  if notBefore and notBefore > queue.now then
    defer(order, 'not-due', notBefore)
  else
    leave(order)
    order.state, batch.requeued = 'waiting', true
  end
end

-- The one claim.
local function claim(order, holder, token, by)
  leave(order)
  order.state, order.holder, order.token = 'claimed', holder, token
  if holder == by then
    emit(order, 'claimed', by, 'reportedAt', order.reportedAt)
  else
    emit(order, 'claimed', by, 'reportedAt', order.reportedAt, 'holder', holder)
  end
end

local function assign(order, mechanic, token)
  leave(order)
  local more = order.more
  order.state, order.holder, order.token = 'assigned', mechanic.name, token
  more.mechanic, more.mechanicKey, more.assignedAt = mechanic.name, mechanic.key, queue.now
end

local function close(order, state, by)
  local mechanic = order.more.mechanic
  leave(order, state == 'completed')
  order.state, order.holder, order.time = state, by, queue.nowText
  if mechanic and state == 'completed' then
    order.more.mechanic = mechanic
  end
  removeFrom(keys.status, order.id)
  removeFrom(keys.vehicles, vehicleEntry(order))
  addTo(keys.closed, queue.nowText, order.id)
end

local LONGEST_CRITICAL_PAUSE = 30000

-- 2, 4, 8, 16 and then 30 seconds for a critical; 2, 10, 50 and 250 for routine work.
local function pauseAfter(failures, band)
  if band == 'critical' then
    return math.min(LONGEST_CRITICAL_PAUSE, 1000 * 2 ^ failures)
  end
  return 2000 * 5 ^ (failures - 1)
end

-- A failure pauses the order and a lost lease puts it straight back, until a routine order has had too many of either.
local function fail(order, eventType, by, reason)
  change(order)
  local failures, holder = (order.more.failures or 0) + 1, order.holder
  local parks = failures >= MAX_FAILURES and order.band ~= 'critical'
  order.more.failures = failures
  if parks then
    leave(order)
    order.state, order.more.reason = 'parked', reason
  elseif eventType == 'failed' then
    defer(order, 'failure', queue.rawTime + pauseAfter(failures, order.band), reason)
  else
    putBack(order)
  end
  emit(order, eventType, by, given({ reason = reason, from = holder, ['until'] = order.time ~= '' and order.time }))
  if parks then
    emit(order, 'parked', by, 'reason', reason)
  end
end
