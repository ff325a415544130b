-- What a person does to put an order right. Each keeps its age and history, and takes a `cause`: { by, reason, force }.

-- It ends a hold, a pause or parking, after which planned work still waits for its day. Work that waits only for that is brought forward.
local function resume(order, cause)
  if order.state ~= 'deferred' and order.state ~= 'parked' then
    requireOpen(order)
    refuse('nothingToResume', { id = order.id, state = order.state })
  end
  change(order)
  local previousDeadline = order.extras.deferredFor == 'not-due' and bringForward(order)
  order.extras.failures = nil
  putBack(order)
  emit(order, 'resumed', cause.by, given({ reason = cause.reason, previousDeadline = previousDeadline }))
end

local function reopen(order, cause)
  if isOpen(order) then
    refuse('nothingToReopen', { id = order.id, state = order.state })
  end
  local defect = defectOf(order)
  if defect then
    local open = findByDefect(defect)
    if open then
      refuse('defectAlreadyOpen', { id = open.id })
    end
    fileUnderDefect(order, defect)
  end
  change(order)
  order.extras.resolution, order.extras.note, order.extras.failures = nil, nil, nil
  order.extras.criticalAt = order.band == 'critical' and queue.now or nil
  order.whereabouts = whereaboutsOf(vehicleKeyOf(order))
  rerank(order)
  putBack(order)
  emit(order, 'reopened', cause.by, given({ reason = cause.reason }))
end

-- Marks a merged report as a mistake. Its band and flag stay with the order, since another report may have relied on them.
local function withdraw(order, reportId, cause)
  requireOpen(order)
  local facts, details, number = latestReport(order, reportId)
  if facts.withdrawnAt then
    refuse('alreadyWithdrawn', { reportId = reportId, id = order.id })
  end
  change(order)
  facts.withdrawnAt, order.extras.withdrawals = queue.now, (order.extras.withdrawals or 0) + 1
  saveReport(order, number, facts, details)
  local deadline, before, after = order.deadline, takeBackSkills(order, facts, details)
  takeBackHardDeadline(order, reportId)
  emit(order, 'withdrawn', cause.by, given({
    reportId = reportId, reason = cause.reason, before = before, after = after, previousDeadline = order.deadline ~= deadline and deadline,
  }))
end

-- An order that a worse report has raised needs `force`, since whoever cancels it may know only of the first report.
local function cancel(order, cause)
  requireOpen(order)
  local raisedBy, mechanic = order.extras.raisedBy, order.extras.mechanic
  if raisedBy and not cause.force then
    refuse('cancelsWorseReport', { id = order.id, reportId = raisedBy })
  end
  close(order, 'cancelled', cause.by)
  order.extras.reason = cause.reason
  emit(order, 'cancelled', cause.by, given({ reason = cause.reason, mechanic = mechanic, override = raisedBy and true }))
end
