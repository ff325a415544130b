#!lua
-- Carries out a sync's plans, each whole or not at all. The producer's sync/plan.ts makes one from its order as it read it,
-- so a plan that names the order's `lastEvent` holds only while there has been no other.
--
-- In:  { by, source, plans }, and as texts the details of their reports and what is remembered of their rows. `source` is
--      empty if the sync names none. A plan is a `SyncPlan`; see ../../writes/sync-plan.ts.
-- Out: for each plan "done"; "without-skills" for a critical that was made without its skills; "stale" if what the plan went
--      by has changed; or a refusal.

local CAUSE = { by = call.input.by, reason = 'it changed at its source' }

-- Makes a stored report say what its row now says.
local function reviseReport(order, revision)
  keepFirstReport(order)
  local was, report = readReport(order, revision.number), revision.report
  local facts = factsOf(report)
  facts.raised, facts.source = was.raised or revision.raises or nil, facts.source or was.source
  facts.withdrawnAt = not revision.stands and was.withdrawnAt or nil
  saveReport(order, revision.number, facts, inputText(report.text))
end

local function followBand(order, plan)
  if plan.band == order.band then
    return
  elseif plan.adds then
    return retune(order, plan.band, CAUSE.by, 'it had been retuned before it was exported', order.extras.notBefore)
  elseif BAND_RANK[plan.band] > BAND_RANK[order.band] then
    return retune(order, plan.band, CAUSE.by, CAUSE.reason)
  end
  local was = severityOf(order)
  setBand(order, plan.band)
  announceRevision(order, 'raised', CAUSE.by, was, { from = was.band, reportId = order.extras.raisedBy, reason = CAUSE.reason })
  endClaimIfNowCritical(order, was, CAUSE.by)
end

local moves = {}

function moves.hold(order, move)
  putOnHold(order, { by = CAUSE.by, reason = move.reason, ['until'] = move['until'] })
end

-- Unlike a person's `resume`, it leaves planned work to wait for its day. A hold that has just run out, or that ended as the
-- order became critical, needs no ending.
function moves.resume(order)
  if order.extras.deferredFor == 'hold' then
    change(order)
    order.extras.failures = nil
    putBack(order)
    emit(order, 'resumed', CAUSE.by, 'reason', CAUSE.reason)
  end
end

-- The order may be closed already, if the source is correcting how or when.
function moves.completed(order, move)
  local mechanic = order.extras.mechanic
  close(order, move.verb, move.closedBy or CAUSE.by, move.closedAt)
  order.extras.reason = move.verb == 'cancelled' and move.reason or nil
  emit(order, move.verb, CAUSE.by, given({
    reason = move.reason, mechanic = mechanic, closedAt = move.closedAt and order.time, dateOnly = move.dateOnly,
    closedBy = move.closedBy,
  }))
end

moves.cancelled = moves.completed

local function correct(order, plan)
  wakeIfDue(order)
  if plan.reopens then
    reopen(order, CAUSE)
  end
  if plan.update then
    local apply = isOpen(order) and update or updateClosed
    apply(order, plan.update, CAUSE)
  end
  change(order)
  for _, revision in ipairs(plan.revises or {}) do
    reviseReport(order, revision)
  end
  for _, note in ipairs(plan.notes or {}) do
    emit(order, 'noted', CAUSE.by, 'note', note)
  end
  -- The first part of a plan may have closed the order.
  for _, withdrawal in ipairs(isOpen(order) and plan.withdraws or {}) do
    withdraw(order, withdrawal.reportId, CAUSE)
  end
  if plan.raisedBy then
    order.extras.raisedBy = plan.raisedBy ~= order.id and plan.raisedBy or order.extras.raisedBy
  end
end

local function holds(plan, order)
  local report = plan.adds
  if report and report.id == plan.id then
    return not order and not (report.defect and findByDefect(report.defect))
  elseif not order or (plan.lastEvent or order.lastEvent) ~= order.lastEvent then
    return false
  elseif report then
    return isOpen(order) and not findOrder(report.id) and defectOf(order) == report.defect
  elseif plan.reopens then
    return not (defectOf(order) and findByDefect(defectOf(order)))
  end
  return plan.lastEvent or plan.continues or isOpen(order)
end

local rows = { lastRows = {}, leftOver = {} }

local function remember(plan)
  local places, all = plan.lastRows, rows.lastRows
  for index = 1, #places, 2 do
    all[#all + 1], all[#all + 2] = places[index], inputText(places[index + 1])
  end
  for id, entries in pairs(plan.leftOver or {}) do
    rows.leftOver[id] = entries
  end
end

-- The steps that can refuse come first.
local function carryOut(plan)
  local order, report, result = findOrder(plan.id), plan.adds, 'done'
  if not holds(plan, order) then
    return 'stale'
  elseif not order then
    report.source = namedSource()
    order = openOrder(report, inputText(report.text), CAUSE.by, report.defect and select(2, findByDefect(report.defect)))
    result = order.extras.unused and 'without-skills' or result
  elseif report then
    merge(order, report, inputText(report.text), CAUSE.by)
  elseif plan.corrects then
    checkPlan(order, plan)
    correct(order, plan)
  end
  if plan.band then
    followBand(order, plan)
  end
  -- This comes after the band, since a retune to critical sets it to now.
  local criticalAt = report and report.earned and report.earned.criticalAt
  if criticalAt and criticalAt <= queue.now and order.band == 'critical' then
    order.extras.criticalAt = criticalAt
  end
  if plan.adopts or plan.unused or plan.reportedBand then
    change(order)
    order.extras.source = plan.adopts and namedSource() or order.extras.source
    order.extras.reportedBand = plan.reportedBand or order.extras.reportedBand
    setUnused(order, plan.unused or {})
  end
  if plan.move then
    moves[plan.move.verb](order, plan.move)
  end
  for _, further in ipairs(plan.raises or {}) do
    local take = further.onlyDeadline and takeHardDeadline or takeAgain
    take(order, further, inputText(further.text), CAUSE.by)
  end
  remember(plan)
  return result
end

return write(function(input)
  local ids, reportedDefects, results = {}, {}, {}
  for index, plan in ipairs(input.plans) do
    local report = plan.adds
    ids[index] = report and report.id or plan.id
    if report and report.defectKey then
      report.defect = defectField(report, report.defectKey)
      reportedDefects[#reportedDefects + 1] = report.defect
    end
  end
  loadOrders(ids)
  loadDefects(reportedDefects)
  for index, plan in ipairs(input.plans) do
    results[index] = attempt(carryOut, plan)
  end
  callWith('HSET', keys.lastRows, rows.lastRows)
  for id, entries in pairs(rows.leftOver) do
    if entries then
      redis.call('HSET', keys.leftOver, id, entries)
    else
      redis.call('HDEL', keys.leftOver, id)
    end
  end
  return results
end)
