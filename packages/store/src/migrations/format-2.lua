#!lua flags=allow-oom
-- One bounded step of the migration from format 1 to format 2. It runs when Redis is full, since until it has finished
-- nothing can make room.
--
-- In:  { migrating: true }.
-- Out: see `migrate` in ../lua/rules/migration.lua.

local DAY = 24 * 60 * 60 * 1000

-- The audit judges the events up to this one by the order that held then.
local function markLastOldEvent()
  redis.call('HSET', keys.meta, 'migratedAfter', lastEventId())
end

local adoptNewDefault = adoptingDefault('minorEscalatesAfterMs', 14 * DAY, 30 * DAY, '0.2.0')

-- Writing an open order afresh gives it its head start, its score, its timer, and its report time in `status`.
local function rewriteOpenOrders(begun)
  if not begun then
    beginRescan()
  end
  local _, again = rescan()
  return again and 'begun' or nil
end

-- Of a merged report, format 1 kept its id and summary, in an event. The band that the order then had is the worst that
-- the report can have said.
local function keepMergedReport(event)
  local order = findOrder(event.orderId)
  if not order then
    return
  end
  local raised = event.band ~= event.from
  change(order)
  keepReport(order, { id = event.reportId, band = event.band, reportedAt = event.at, vehicle = order.vehicle,
    vehicleKey = order.vehicleKey }, joinDetails({
    orderId = cjson.encode(event.reportId), vehicle = cjson.encode(order.vehicle), defectKey = detailsOf(order).defectKey,
    summary = event.note and cjson.encode(event.note),
  }), raised)
  order.extras.raisedBy = raised and event.reportId or order.extras.raisedBy
end

local function keepMergedReports(after)
  while redis.call('HLEN', keys.defects) > 0 do
    local entries = redis.call('XRANGE', keys.events, after and '(' .. after or '-', '+', 'COUNT', '50')
    for _, entry in ipairs(entries) do
      local id, fields = unpack(entry)
      -- An event's type is its first field.
      if fields[2] == 'merged' then
        keepMergedReport(readEvent(id))
        batch.cost = batch.cost + 5
      end
      after, batch.cost = id, batch.cost + 1
    end
    if #entries == 0 or overBudget() then
      return #entries > 0 and after or nil
    end
  end
end

-- Nothing else runs meanwhile, so a place in `closed` is a safe cursor.
local function listClosedByVehicle(from)
  local first = tonumber(from) or 0
  while not overBudget() do
    local ids, entries = redis.call('ZRANGE', keys.closed, first, first + 99), {}
    if #ids == 0 then
      return nil
    end
    loadOrders(ids)
    for _, id in ipairs(ids) do
      -- An entry with no order is for `doctor` to report.
      if loaded[id] then
        entries[#entries + 1], entries[#entries + 2] = '0', vehicleEntry(loaded[id])
      end
    end
    callWith('ZADD', keys.vehicles, entries)
    first, batch.cost = first + #ids, batch.cost + #ids
  end
  return string.format('%d', first)
end

-- A job that a mechanic has in hand begins a visit, unless its vehicle is recorded as being somewhere else.
local function beginVisit(job)
  local site, siteKey = workplaceOf(job, findMechanic(job.extras.mechanicKey) or {})
  if siteKey and (job.whereabouts == '' or split(job.whereabouts)[1] == siteKey) then
    change(job)
    job.extras.takenAt, job.extras.siteKey = site, siteKey
    flush()
    -- What the budget leaves unmarked, the first claim marks.
    markOrders(vehicleKeyOf(job))
  end
end

local function beginVisits(from)
  local place = tonumber(from) or 0
  while not overBudget() do
    local entry = redis.call('ZRANGE', keys.jobs, place, place)[1]
    if not entry then
      return nil
    end
    local job = findOrder(idInJobEntry(entry))
    if job then
      beginVisit(job)
    end
    place, batch.cost = place + 1, batch.cost + 10
  end
  return string.format('%d', place)
end

return migrate(2, {
  markLastOldEvent, vouchForTime, adoptNewDefault, rewriteOpenOrders, keepMergedReports, listClosedByVehicle, beginVisits,
})
