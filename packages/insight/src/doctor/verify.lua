#!lua flags=no-writes
-- One bounded step of checking that the keys agree. Each finding compares things read at the same instant, so a busy
-- queue raises no false alarm. What an order should have comes from the functions that write it.
--
-- In:  { part } and what it needs:
--        types      nothing
--        walk       key (a name) and cursor: a page of `records` against the other keys, or of another key against `records`
--        totals     nothing: sizes and sums, which need no walk
--        recount    cursor: a page of open orders, tallied afresh
-- Out: { faults } and: from types, `walks`, the names to walk; from walk and recount, `cursor`, which is "0" at the end;
--      from totals and recount, `tallies` and `version`, which differs once a tally may have changed.

local PAGE = 200

local faults = {}

local function nameOf(key)
  return string.match(key, '[^:]*$')
end

local function fault(key, problem)
  faults[#faults + 1] = nameOf(key) .. ': ' .. problem
end

local function wholeEntry(id)
  return id
end

-- For each sorted set of orders, how to find the id in an entry.
local ID_READERS = {
  [keys.queue] = idInMember, [keys.routes] = idInRouteEntry, [keys.vehicles] = idInVehicleEntry, [keys.jobs] = idInJobEntry,
  [keys.timers] = wholeEntry, [keys.leases] = wholeEntry, [keys.due] = wholeEntry, [keys.breaches] = wholeEntry,
  [keys.closed] = wholeEntry,
}

-- Until a sweep has followed a new policy or a reset clock, any timer may be late.
local rescanFrom = redis.call('HGET', keys.meta, 'rescanFrom')

local function visitAllEntries(order, visit)
  visitEntries(order, visit, 1)
  visit(keys.vehicles, '0', vehicleEntry(order))
end

-- The order with this very id: not one that a report with this id was merged into.
local function ownOrder(id)
  local order = id and findOrder(id)
  return order and order.id == id and order
end

local function checkEntries(order)
  visitAllEntries(order, function(key, score, member)
    local stored = redis.call('ZSCORE', key, member)
    if not stored then
      fault(key, 'lacks order ' .. order.id .. ', which is ' .. order.state)
    elseif tonumber(stored) ~= tonumber(score) then
      fault(key, 'order ' .. order.id .. ' has the score ' .. stored .. ', not ' .. score)
    end
  end)
end

local milestonesPassed = readMilestonesPassed()

-- When a sweep will next come to the order: at its timer, when it is woken, or at a milestone that is still to be passed.
local function nextLookAt(order)
  local soonest = math.min(tonumber(order.timer) or math.huge, tonumber(order.time) or math.huge)
  for milestone, band in pairs(order.state == 'waiting' and not order.extras.front and MILESTONES or {}) do
    local time, passed = agesFrom(order) + queue.policy[milestone], milestonesPassed[milestone] or ''
    if band == order.band and time >= (tonumber(string.sub(passed, 1, 13)) or 0) then
      soonest = math.min(soonest, time)
    end
  end
  return soonest
end

local function isFiledUnder(defect, order)
  for _, filed in ipairs(ordersWithDefect(defect)) do
    if filed == order then
      return true
    end
  end
  return false
end

local function checkPlace(order)
  local place, extras = readPlace(vehicleKeyOf(order)), order.extras
  local stay, where = stayAt(place, extras.siteKey), place.markedFor
  local isAsMarked = extras.mark == markOf(order, where) and order.whereabouts == (where and where.whereabouts or '')
  if order.state == 'assigned' and extras.siteKey and not (stay and stay.jobs[order.time == '' and stamp(NEVER) or order.time]) then
    fault(keys.whereabouts, "job " .. order.id .. " is not counted in its vehicle's visit")
  elseif extras.mark and wantsVehicle(order) and not place.wanted[wantOf(order)] then
    fault(keys.whereabouts, 'order ' .. order.id .. ' is not counted as waiting for its vehicle')
  elseif not isAsMarked and not place.markFrom then
    fault(keys.whereabouts, 'order ' .. order.id .. ' is routed for another place than its vehicle is in')
  end
  if place.timer and tonumber(redis.call('ZSCORE', keys.visitTimers, vehicleKeyOf(order))) ~= place.timer then
    fault(keys.visitTimers, 'the visit or absence of vehicle ' .. order.vehicle .. ' would not end on time')
  end
end

local function checkOpenOrder(order)
  local id, defect = order.id, defectOf(order)
  if redis.call('HGET', keys.status, id) ~= statusOf(order) then
    fault(keys.status, 'order ' .. id .. ' is missing, or differs from its record')
  end
  if not rescanFrom and nextLookAt(order) > nextChangeOf(order) then
    fault(keys.timers, 'the timer of order ' .. id .. ' is late or missing')
  end
  if defect and not isFiledUnder(defect, order) then
    fault(keys.defects, 'the defect of order ' .. id .. ' does not lead to it')
  end
  checkPlace(order)
end

local function checkRecord(id)
  local order = findOrder(id)
  if type(order) ~= 'table' then
    return fault(keys.records, 'report ' .. id .. ' was merged into an order that is gone')
  elseif order.id ~= id then
    return
  end
  checkEntries(order)
  local head = readEvent(order.lastEvent)
  if not head then
    fault(keys.events, 'lacks the last event of order ' .. id)
  elseif head.orderId ~= id or head.state ~= order.state or head.band ~= order.band then
    fault(keys.events, 'the last event of order ' .. id .. ' differs from its record')
  end
  local kept = order.extras.keptReports
  if kept and not redis.call('HGET', keys.reports, reportField(order, kept)) then
    fault(keys.reports, 'lacks the latest report of order ' .. id)
  end
  if tonumber(order.sequence) > queue.sequence then
    fault(keys.meta, 'the sequence is behind that of order ' .. id)
  end
  order.details = redis.call('HGET', keys.orders, id)
  if not order.details then
    fault(keys.orders, 'lacks order ' .. id)
  elseif cjson.decode(detailsOf(order).orderId or 'null') ~= id then
    fault(keys.orders, 'the details of order ' .. id .. ' are not its own')
  elseif isOpen(order) then
    checkOpenOrder(order)
  end
end

local function checkIndexEntry(member, _, key)
  local id = ID_READERS[key](member)
  local order = ownOrder(id)
  if not order then
    return fault(key, 'lists ' .. (id or member) .. ', which is no order')
  end
  local expected = false
  visitAllEntries(order, function(ownKey, _, ownMember)
    expected = expected or ownKey == key and ownMember == member
  end)
  if not expected then
    fault(key, 'has a stray entry for order ' .. id .. ', which is ' .. order.state)
  end
end

-- By key: the check of one field and its value.
local HASH_CHECKS = {
  [keys.records] = checkRecord,
  [keys.orders] = function(id)
    return ownOrder(id) or fault(keys.orders, 'lists ' .. id .. ', which is no order')
  end,
  [keys.status] = function(id)
    local order = ownOrder(id)
    return order and isOpen(order) or fault(keys.status, 'lists ' .. id .. ', which is no open order')
  end,
  [keys.defects] = function(defect, value)
    for _, id in ipairs(split(value, LAST)) do
      local order = ownOrder(id)
      if not order or defectOf(order) ~= defect then
        fault(keys.defects, 'lists ' .. id .. ', which has no such defect')
      end
    end
  end,
  [keys.reports] = function(field, value)
    local id = string.match(field, '^=(.*)') or decodeReport(value).id
    return findOrder(id) or fault(keys.reports, 'lists report ' .. id .. ', which has no order')
  end,
  [keys.lastRows] = function(id)
    return findOrder(id) or fault(keys.lastRows, 'lists ' .. id .. ', which has no order')
  end,
  [keys.leftOver] = function(id)
    return findOrder(id) or fault(keys.leftOver, 'lists ' .. id .. ', which has no order')
  end,
  [keys.workloads] = function(mechanicKey, count)
    local jobs = countJobsOf(mechanicKey)
    return tonumber(count) == jobs or fault(keys.workloads, mechanicKey .. ' has ' .. jobs .. ' jobs, not ' .. count)
  end,
  [keys.roster] = function(mechanicKey, json)
    return cjson.decode(json).key == mechanicKey or fault(keys.roster, mechanicKey .. ' has the entry of someone else')
  end,
}

local function checkNotice(eventId)
  return readEvent(eventId) or fault(keys.notices, 'lists event ' .. eventId .. ', which is gone')
end

local parts = {}

function parts.types()
  local types = {
    [keys.events] = 'stream', [keys.notices] = 'zset', [keys.counts] = 'hash', [keys.tallies] = 'hash',
    [keys.whereabouts] = 'hash', [keys.visitTimers] = 'zset',
  }
  local walks = { nameOf(keys.notices) }
  for keyType, walked in pairs({ zset = ID_READERS, hash = HASH_CHECKS }) do
    for key in pairs(walked) do
      types[key], walks[#walks + 1] = keyType, nameOf(key)
    end
  end
  for key, keyType in pairs(types) do
    local actual = redis.call('TYPE', key).ok
    if actual ~= 'none' and actual ~= keyType then
      fault(key, 'is a ' .. actual .. ', not a ' .. keyType)
    elseif actual ~= 'none' and not queue.exists then
      fault(keys.meta, 'has no format, though ' .. nameOf(key) .. ' holds data')
    end
  end
  return { walks = walks }
end

function parts.walk(input)
  local key = keys[input.key]
  local check = HASH_CHECKS[key] or ID_READERS[key] and checkIndexEntry or checkNotice
  local cursor, page = unpack(redis.call(HASH_CHECKS[key] and 'HSCAN' or 'ZSCAN', key, input.cursor, 'COUNT', PAGE))
  for index = 1, #page, 2 do
    if not pcall(check, page[index], page[index + 1], key) then
      fault(key, page[index] .. ", or what it refers to, can't be read")
    end
  end
  return { cursor = cursor }
end

local function countersIn(key)
  local counters, fields = {}, redis.call('HGETALL', key)
  for index = 1, #fields, 2 do
    counters[fields[index]] = tonumber(fields[index + 1]) or 0
  end
  return counters
end

-- Whatever changes a tally writes an event, but for the sweep that follows a reset of the clock.
local function version()
  return lastEventId() .. (rescanFrom or '')
end

local function checkCounts(tallies)
  local stored, expected = countersIn(keys.counts), countsOf(tallies)
  for field in pairs(stored) do
    expected[field] = expected[field] or 0
  end
  for field, count in pairs(expected) do
    if (stored[field] or 0) ~= count then
      fault(keys.counts, field .. ' is ' .. (stored[field] or 0) .. ', and the tallies make it ' .. count)
    end
  end
end

function parts.totals()
  local tallies, sums = countersIn(keys.tallies), { open = 0, waiting = 0, claimed = 0, assigned = 0 }
  for tally, count in pairs(tallies) do
    local state = string.match(tally, '^%a*')
    sums[state], sums.open = (sums[state] or 0) + count, sums.open + count
  end
  local sets = { open = keys.vehicles, waiting = keys.queue, claimed = keys.leases, assigned = keys.jobs }
  for state, key in pairs(sets) do
    local size = key == keys.vehicles and redis.call('ZLEXCOUNT', key, FIRST_OPEN_ENTRY, '+') or redis.call('ZCARD', key)
    if size ~= sums[state] then
      fault(keys.tallies, 'counts ' .. sums[state] .. ' ' .. state .. ' orders, and ' .. nameOf(key) .. ' lists ' .. size)
    end
  end
  local jobs = 0
  for _, count in pairs(countersIn(keys.workloads)) do
    jobs = jobs + count
  end
  if jobs ~= redis.call('ZCARD', keys.jobs) then
    fault(keys.workloads, 'counts ' .. jobs .. ' jobs, and jobs lists ' .. redis.call('ZCARD', keys.jobs))
  end
  local nextWake, nextLapse = findNextWake()
  if nextWake < queue.nextWake or nextLapse < queue.nextLapse then
    fault(keys.meta, 'nextWake is later than the end of a lease or deferral, or than a hard deadline comes near')
  end
  if not pcall(checkCounts, tallies) then
    fault(keys.tallies, "has a field that can't be read")
  end
  return { tallies = tallies, version = version() }
end

-- A scan may give an entry twice, so this reads `vehicles` in order: it lists each open order once.
function parts.recount(input)
  local from = input.cursor == '0' and FIRST_OPEN_ENTRY or input.cursor
  local entries = redis.call('ZRANGEBYLEX', keys.vehicles, from, '+', 'LIMIT', '0', PAGE)
  for _, entry in ipairs(entries) do
    visitEntries(findOrder(idInVehicleEntry(entry)), function() end, 1)
  end
  return { cursor = entries[PAGE] and '(' .. entries[PAGE] or '0', tallies = batch.tallies, version = version() }
end

return answer(function(input)
  local result = parts[input.part](input)
  result.faults = faults
  return result
end)
