-- Every move between states. Callers check that a move is allowed, and write its event.

-- Sets when the order goes back to the queue. For a lease or a pause, `time` goes by `queue.steadyTime`.
local function setWake(order, time)
  order.time = stamp(time)
  if goesBySteadyTime(order) then
    queue.nextLapse = math.min(queue.nextLapse, time)
  else
    queue.nextWake = math.min(queue.nextWake, time)
  end
end

-- The one way out of a state: its holder, token and reason end with it. `closedAs` is the state that it closes in, if it does.
local function leave(order, closedAs)
  change(order)
  local extras = order.extras
  if order.state == 'assigned' then
    require('layout/duty').creditWork(order, closedAs == 'completed')
    require('layout/past-jobs').rememberJob(order)
    if extras.startedAt and closedAs ~= 'completed' then
      extras.partDone, extras.workedMinutes = true, require('layout/worked').minutesWorkedOn(order)
    end
    -- A closed order keeps the rank that it had.
    if not closedAs then
      rerank(order)
    end
  end
  order.holder, order.token, order.time = '', '', ''
  if next(extras) then
    extras.mechanic, extras.mechanicKey, extras.assignedAt, extras.startedAt, extras.sameVisit = nil, nil, nil, nil, nil
    extras.deferredFor, extras.reason, extras.takenAt, extras.siteKey, extras.counted = nil, nil, nil, nil, nil
    extras.setAsideAt = nil
  end
end

-- With no `time`, it stays until someone resumes it.
local function defer(order, cause, time, reason)
  leave(order)
  order.state, order.extras.deferredFor, order.extras.reason, order.extras.setAsideAt = 'deferred', cause, reason, queue.now
  if time then
    setWake(order, time)
  end
end

-- Defers an order for a length of time.
local function pause(order, cause, ms, reason)
  defer(order, cause, queue.steadyTime + ms, reason)
end

-- The one way into `waiting`. Age and sequence are untouched, so the order has its old place.
local function putBack(order)
  local notBefore = order.extras.notBefore
  if notBefore and notBefore > queue.now then
    defer(order, 'not-due', notBefore)
  else
    leave(order)
    order.state, batch.requeued = 'waiting', true
  end
end

-- Every claim goes through this. What follows `by` are further fields of its event.
local function claim(order, holder, token, by, ...)
  leave(order)
  order.state, order.holder, order.token = 'claimed', holder, token
  if holder == by then
    emit(order, 'claimed', by, 'reportedAt', order.reportedAt, ...)
  else
    emit(order, 'claimed', by, 'reportedAt', order.reportedAt, 'holder', holder, ...)
  end
end

-- Sets when a changed job goes back because its mechanic's duty ends, if it ever does.
local function setReturn(job, mechanic)
  local time = isRostered(mechanic) and goesBackAt(job, mechanic) or NEVER
  job.time = ''
  if time < NEVER then
    setWake(job, time)
  end
end

-- `closedAt` is for a job that another system closed earlier.
local function close(order, state, by, closedAt)
  local mechanic = order.extras.mechanic
  leave(order, state)
  order.state, order.holder, order.time = state, by, closedAt and stamp(closedAt) or queue.nowText
  -- It keeps the rank that it closed with, as it keeps the lane.
  order.extras.headStart = headStartAt(order.band, queue.now - agesFrom(order))
  if state == 'completed' then
    order.extras.mechanic, order.extras.partDone, order.extras.workedMinutes = mechanic, nil, nil
  end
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
  local failures, holder = (order.extras.failures or 0) + 1, order.holder
  local parks = failures >= MAX_FAILURES and order.band ~= 'critical'
  order.extras.failures = failures
  if parks then
    leave(order)
    order.state, order.extras.reason, order.extras.setAsideAt = 'parked', reason, queue.now
  elseif eventType == 'failed' then
    pause(order, 'failure', pauseAfter(failures, order.band), reason)
  else
    putBack(order)
  end
  emit(order, eventType, by, given({ reason = reason, from = holder }))
  if parks then
    emit(order, 'parked', by, 'reason', reason)
  end
end
