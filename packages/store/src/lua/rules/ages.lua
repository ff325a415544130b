-- A change of the time from which an order ages. Each function takes a changed order, and leaves its state alone.

-- It ages from `dueAt`, or from its report if that is later. An open order's lane follows, and so does a default deadline.
local function setAge(order, reportedAt, dueAt)
  local before = agesFrom(order)
  order.reportedAt, order.extras.agesFrom = stamp(reportedAt), dueAt > reportedAt and dueAt or nil
  if isOpen(order) and agesFrom(order) ~= before then
    setDeadline(order, order.ownDeadline == '' and defaultDeadline(order.band, agesFrom(order)) or order.deadline)
  end
end

local function setReportedAt(order, time)
  local extras = order.extras
  -- A later `notBefore` that is not in `agesFrom` only postponed work that was already due, so it does not count.
  local dueBeforeReport = extras.notBefore and extras.notBefore <= tonumber(order.reportedAt) and extras.notBefore
  setAge(order, time, extras.agesFrom or dueBeforeReport or 0)
end

-- Work that is not yet due ages from its new date, or from now if the date is cleared. Work that is already due keeps its
-- age when it is postponed.
local function setNotBefore(order, time)
  local since = agesFrom(order)
  order.extras.notBefore = time
  setAge(order, tonumber(order.reportedAt), since > queue.now and (time or queue.now) or math.min(since, time or since))
end

-- Takes away its `notBefore`. Returns the deadline that it had, if that has moved, for the event.
local function bringForward(order)
  local deadline = order.deadline
  setNotBefore(order, nil)
  return deadline ~= order.deadline and deadline
end

-- Gives a new order the rank that it had in the queue that it was exported from. Work that is not yet due goes by its `notBefore`.
local function restoreRank(order, earned)
  if earned.agesFrom and earned.agesFrom <= queue.now then
    setAge(order, tonumber(order.reportedAt), earned.agesFrom)
  end
  order.extras.partDone, order.extras.workedMinutes = earned.workedMinutes and true, earned.workedMinutes
  rerank(order)
end
