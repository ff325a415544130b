-- What a later report does to an order, when it has the id of one of the order's reports, has the same defect, or names the
-- order.

local function isWorse(report, band, outOfService)
  return BAND_RANK[report.band] < BAND_RANK[band] or report.outOfService ~= nil and outOfService ~= '1'
end

-- Of two own deadlines a hard one wins, and otherwise the earlier. Each is { deadline, hardDeadline }, and either may have none.
local function winsOver(one, other)
  if not (one.deadline and other.deadline) then
    return one.deadline
  end
  return one.hardDeadline and not other.hardDeadline or one.hardDeadline == other.hardDeadline and one.deadline < other.deadline
end

local function ownDeadlineOf(order)
  return { deadline = order.ownDeadline ~= '' and order.deadline, hardDeadline = order.extras.hardDeadline }
end

-- An order has the earliest time of its reports, and the own deadline that wins.
local function takeTimes(order, report)
  local extras, deadline = order.extras, order.deadline
  local reportedAt = tonumber(report.reportedAt) or queue.now
  local dueAt = math.max(reportedAt, report.notBefore or 0)
  if order.band == 'critical' and report.band ~= 'critical' and dueAt < agesFrom(order) then
    -- An earlier routine report adds to the order's age, but not to the time for which it has been critical.
    extras.criticalAt = extras.criticalAt or math.min(agesFrom(order), queue.now)
  end
  setAge(order, math.min(tonumber(order.reportedAt), reportedAt), math.min(agesFrom(order), dueAt))
  if not report.deadline then
    -- A lesser report that came first does not make a critical overdue.
    local own = order.ownDeadline == '' and defaultDeadline(report.band, dueAt)
    return setDeadline(order, own and own < deadline and own or deadline)
  end
  if winsOver(report, ownDeadlineOf(order)) then
    order.ownDeadline, extras.hardDeadline = '1', report.hardDeadline
    setDeadline(order, report.deadline)
  end
end

-- If its hard deadline came from a report that is now withdrawn, an order gets the deadline that it would have had without it.
-- Thousands of reports can't be read in one script, and the date then stays.
local function takeBackHardDeadline(order, reportId)
  local extras, isWithdrawn, gaveIt = order.extras, {}, false
  if not extras.hardDeadline or extras.keptReports > BUDGET then
    return
  end
  local best = extras.chosenDeadline or { afterReport = 0 }
  -- Of the reports with one id, the last says whether they stand.
  for number = extras.keptReports, best.afterReport + 1, -1 do
    local report = readReport(order, number)
    isWithdrawn[report.id] = isWithdrawn[report.id] or report.withdrawnAt
    gaveIt = gaveIt or report.id == reportId and report.hardDeadline and report.deadline == order.deadline
    best = not isWithdrawn[report.id] and winsOver(report, best) and report or best
  end
  if gaveIt then
    order.ownDeadline, extras.hardDeadline = best.deadline and '1' or '', best.hardDeadline
    setDeadline(order, best.deadline or defaultDeadline(order.band, agesFrom(order)))
  end
end

local function raise(order, fields, report, reported)
  if BAND_RANK[report.band] < BAND_RANK[order.band] then
    setBand(order, report.band, report.notBefore)
  elseif report.outOfService and order.outOfService == '' then
    endDelays(order, report.notBefore)
  end
  addSites(order, fields, report)
  order.outOfService, fields.summary = report.outOfService or order.outOfService, reported.summary or fields.summary
  local score = math.max(tonumber(fields.severityScore or -1), tonumber(reported.severityScore or -1))
  if score >= 0 then
    fields.severityScore = string.format('%d', report.outOfService and math.max(score, CRITICAL_SCORE) or score)
  end
  if report.id ~= order.id then
    order.extras.raisedBy = report.id
  end
end

-- Keeps the report, and brings into the order what it adds. Returns what its event must say of that, and the report's summary.
local function takeIn(order, report, details, raises)
  local fields, reported, extras = detailsOf(order), splitDetails(details), order.extras
  local before, event = { reportedAt = string.format('%d', order.reportedAt), skills = fields.skills or '[]' }, { from = order.band }
  change(order)
  keepReport(order, report, details, raises)
  -- A further skill could take a job from its mechanic, or leave a critical with nobody to do it.
  if isWorse(report, order.band, order.outOfService) or order.band ~= 'critical' and not isTaken(order) then
    addSkills(order, fields, report, reported)
  end
  takeTimes(order, report)
  if raises then
    raise(order, fields, report, reported)
  end
  if BAND_RANK[report.band] < BAND_RANK[extras.reportedBand or order.band] then
    extras.reportedBand = report.band
  end
  local after = { reportedAt = string.format('%d', order.reportedAt), skills = fields.skills or '[]' }
  if after.reportedAt ~= before.reportedAt or after.skills ~= before.skills then
    local changed = require('rules/updates').describeUpdate({ 'reportedAt', 'skills' }, before, after) or {}
    event.before, event.after = changed.before, changed.after
  end
  order.details = joinDetails(fields)
  return event, reported.summary
end

local function isRaising(report, order)
  return isWorse(report, order.band, order.outOfService) or isWorse(report, order.extras.reportedBand or order.band, order.outOfService)
end

-- Keeps a further report under an id that leads to the order, and raises the order if it is open and the report is worse.
local function takeAgain(order, report, details, by)
  wakeIfDue(order)
  if not (isOpen(order) and isRaising(report, order)) then
    change(order)
    keepReport(order, report, details)
    return 'duplicate'
  end
  local was = severityOf(order)
  local event = takeIn(order, report, details, true)
  event.reportId = report.id ~= order.id and report.id
  announceRevision(order, 'raised', by, was, event)
  endClaimIfNowCritical(order, was, by)
  return 'raised'
end

-- Keeps a further report that has a new hard deadline, and gives the order that date if it wins. Nothing else is taken from it.
local function takeHardDeadline(order, report, details, by)
  change(order)
  keepReport(order, report, details)
  if not winsOver(report, ownDeadlineOf(order)) then
    return 'duplicate'
  end
  local was = severityOf(order)
  local before = { slaDeadline = string.format('%d', order.deadline), hardDeadline = tostring(order.extras.hardDeadline == true) }
  local after = { slaDeadline = string.format('%d', report.deadline), hardDeadline = 'true' }
  order.ownDeadline, order.extras.hardDeadline = '1', true
  setDeadline(order, report.deadline)
  local event = require('rules/updates').describeUpdate({ 'slaDeadline', 'hardDeadline' }, before, after)
  event.reason = 'it was reported again'
  announceRevision(order, 'updated', by, was, event)
  return 'raised'
end

-- A report that is sent again counts only where it asks more than it did last time, so a nightly feed undoes no retune or
-- correction.
local function reportAgain(order, report, details, by)
  wakeIfDue(order)
  local before, vehicleKey = latestReport(order, report.id), vehicleKeyOf(report)
  local hasWorsened = isWorse(report, before.band, before.outOfService)
  local raises = hasWorsened and isRaising(report, order)
  if vehicleKey ~= vehicleKeyOf(order) and vehicleKey ~= before.vehicleKey then
    refuse('otherVehicle', { id = report.id, vehicle = order.vehicle, given = report.vehicle })
  elseif raises and not isOpen(order) then
    refuse('closedButWorse', { id = report.id, state = order.state })
  elseif not raises and report.hardDeadline and isOpen(order) and winsOver(report, before) then
    return takeHardDeadline(order, report, details, by)
  end
  return hasWorsened and takeAgain(order, report, details, by) or 'duplicate'
end

local function orderToJoin(report)
  local order = requireOrder(report.joins)
  requireOpen(order)
  if vehicleKeyOf(report) ~= vehicleKeyOf(order) then
    refuse('otherVehicle', { id = order.id, vehicle = order.vehicle, given = report.vehicle })
  end
  return order
end

local function merge(order, report, details, by)
  wakeIfDue(order)
  local was, extras = severityOf(order), order.extras
  local event, summary = takeIn(order, report, details, isWorse(report, order.band, order.outOfService))
  extras.reports = (extras.reports or 1) + 1
  extras.notBefore = extras.notBefore and report.notBefore and math.min(extras.notBefore, report.notBefore)
  if extras.deferredFor == 'not-due' then
    putBack(order)
  end
  loaded[report.id] = order.id
  setField(keys.records, report.id, MERGED .. order.id)
  event.reportId, event.note = report.id, summary and cjson.decode(summary)
  announceRevision(order, 'merged', by, was, event)
  endClaimIfNowCritical(order, was, by)
end
