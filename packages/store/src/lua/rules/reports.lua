-- What a report does to the queue: a new order, a revision of a known one, or nothing.

-- A waiting order, which has no event yet.
local function createOrder(report, details)
  local unused
  if call.input.fullRedis then
    -- Its sender is told to try again, and will do so under the same key.
    request.forgettable = request.isKeyed
    refuse('redisFull', { address = call.input.fullRedis })
  elseif report.skillKeys and not require('rules/skill-groups').admitSkills(report) then
    details, unused = require('rules/skill-groups').setSkillsAside(report, details)
  end
  local band, reportedAt = report.band, report.reportedAt or queue.nowText
  local since = report.reportedAt and tonumber(reportedAt) or queue.now
  local whereabouts = queue.tracksPlaces and require('layout/places').whereaboutsOf(vehicleKeyOf(report)) or ''
  queue.sequence = queue.sequence + 1
  local order = {
    id = report.id, state = 'waiting', band = band, lane = laneAt(band, queue.now - since), reportedAt = reportedAt,
    deadline = report.deadline or defaultDeadline(band, since), sequence = string.format('%015d', queue.sequence),
    vehicle = report.vehicle, vehicleKey = report.vehicleKey or '', sites = report.sites or '',
    siteKeys = report.siteKeys or '', skillKeys = report.skillKeys or '', outOfService = report.outOfService or '',
    ownDeadline = report.deadline and '1' or '', breached = '', whereabouts = whereabouts, lastEvent = '', holder = '', token = '',
    time = '', extras = { trace = report.trace, source = report.source, unused = unused }, details = details,
  }
  loaded[order.id] = order
  markChanged(order)
  return order
end

-- Makes an order of a report. `closed` is the latest closed order for its defect, if there is one.
local function openOrder(report, details, by, closed)
  local order = createOrder(report, details)
  if report.defect then
    fileUnderDefect(order, report.defect)
    order.extras.previousOrderId = closed and closed.id
  end
  if report.hardDeadline then
    order.extras.hardDeadline = true
    rerank(order)
  end
  if report.notBefore then
    order.extras.notBefore = report.notBefore
    require('rules/ages').setAge(order, tonumber(order.reportedAt), report.notBefore)
    require('layout/kept-reports').keepFirstReport(order)
    require('rules/moves').putBack(order)
  end
  if report.earned then
    require('rules/ages').restoreRank(order, report.earned)
  end
  if report.outOfService then
    emit(order, 'enqueued', by, 'outOfService', 'true')
  else
    emit(order, 'enqueued', by)
  end
  return order
end

-- A report's `defect` is its field in `defects`, if it has one.
-- Returns { orderId, outcome, state }; for a new order, which is nearly every time, just its state.
local function takeReport(report, details, by)
  if report.reportedAt and report.reportedAt - queue.now > MOST_AHEAD then
    refuse('reportedAhead')
  end
  local known = findOrder(report.id)
  if known and not maySee(known) then
    refuse('idInUseElsewhere', { id = report.id })
  elseif known then
    local outcome = require('rules/merges').reportAgain(known, report, details, by)
    return { orderId = known.id, outcome = outcome, state = known.state }
  end
  local open, closed
  if report.joins then
    open = require('rules/merges').orderToJoin(report)
  elseif report.defect then
    open, closed = findByDefect(report.defect)
  end
  if open then
    require('rules/merges').merge(open, report, details, by)
    return { orderId = open.id, outcome = 'merged', state = open.state }
  end
  return openOrder(report, details, by, closed).state
end
