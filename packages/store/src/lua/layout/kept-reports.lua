-- `reports` keeps each report as it came. ../../reads/reports.ts reads it too.
--
--   <order's sequence>:<number>    two lines: the report's facts as JSON, and its details
--   =<report's id>                 the number of the latest report with that id
--
-- The facts are `id`, `band`, `reportedAt`, `vehicleKey`, and any of outOfService, deadline, hardDeadline, notBefore,
-- givenSkillKeys, source, raised and withdrawnAt. Most orders have one report and are never edited, so the order itself
-- serves as its first report, which is copied here only just before an edit or a second report. `extras.keptReports` says
-- how many an order has here.

local function reportField(order, number)
  return order.sequence .. ':' .. string.format('%d', number)
end

local function saveReport(order, number, facts, details)
  redis.call('HSET', keys.reports, reportField(order, number), cjson.encode(facts) .. '\n' .. details)
end

local function appendReport(order, facts, details)
  order.extras.keptReports = (order.extras.keptReports or 0) + 1
  saveReport(order, order.extras.keptReports, facts, details)
  redis.call('HSET', keys.reports, '=' .. facts.id, string.format('%d', order.extras.keptReports))
end

local function decodeReport(text)
  local lineEnd = string.find(text, '\n', 1, true)
  return cjson.decode(string.sub(text, 1, lineEnd - 1)), string.sub(text, lineEnd + 1)
end

local function readReport(order, number)
  return decodeReport(redis.call('HGET', keys.reports, reportField(order, number)))
end

-- Takes a report as enqueue.lua does.
local function factsOf(report)
  return {
    id = report.id, band = report.band, reportedAt = report.reportedAt or queue.nowText, vehicleKey = vehicleKeyOf(report),
    outOfService = report.outOfService, deadline = report.deadline, hardDeadline = report.hardDeadline,
    notBefore = report.notBefore, givenSkillKeys = report.givenSkillKeys, source = namedSource(),
  }
end

-- The facts and details of an order's first report, worked out from the order while `reports` has no copy.
local function firstReportOf(order)
  return {
    id = order.id, band = order.extras.reportedBand or order.band, reportedAt = order.reportedAt,
    vehicleKey = vehicleKeyOf(order), outOfService = order.outOfService ~= '' and '1' or nil,
    deadline = order.ownDeadline ~= '' and order.deadline or nil, hardDeadline = order.extras.hardDeadline,
    notBefore = order.extras.notBefore, source = order.extras.source,
  }, order.details or redis.call('HGET', keys.orders, order.id)
end

-- Call it after `change`, and before altering any field that came from the first report.
local function keepFirstReport(order)
  if not order.extras.keptReports then
    appendReport(order, firstReportOf(order))
  end
end

local function keepReport(order, report, details, raised)
  keepFirstReport(order)
  local facts = factsOf(report)
  facts.raised = raised or nil
  appendReport(order, facts, details)
end

-- The facts, details and number of the latest report with an id that leads to this order.
local function latestReport(order, id)
  local number = order.extras.keptReports and tonumber(redis.call('HGET', keys.reports, '=' .. id))
  if not number then
    return firstReportOf(order)
  end
  local facts, details = readReport(order, number)
  return facts, details, number
end

-- Deletes the order's reports, latest first, as far as the script's budget allows. Returns how many are left.
local function deleteReports(order)
  local left = order.extras.keptReports or 0
  while left > 0 and not overBudget() do
    local field = reportField(order, left)
    local text = redis.call('HGET', keys.reports, field)
    if text then
      redis.call('HDEL', keys.reports, field, '=' .. decodeReport(text).id)
    end
    left, batch.cost = left - 1, batch.cost + 1 + #(text or '') / 2000
  end
  return left
end
