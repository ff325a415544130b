-- The shortcut for reports that each make a waiting order, and nothing else. The long way is in reports.lua.

-- Their ids, if each is new and is neither held back, merged nor refused.
local function idsIfPlain(reports)
  local ids, seen = { nil }, {}
  for index = 1, #reports do
    local report = reports[index]
    if seen[report.id] or report.defectKey or report.notBefore or report.restore
      or report.reportedAt and report.reportedAt - queue.now > MOST_AHEAD
      or queue.tracksVehicles and whereaboutsOf(keyOf(report.vehicle, report.vehicleKey)) ~= '' then
      return nil
    end
    ids[index], seen[report.id] = report.id, true
  end
  local records = redis.call('HMGET', keys.records, unpack(ids))
  for index = 1, #ids do
    if records[index] then
      return nil
    end
  end
  return ids
end

-- Only an order with times of its own can need a timer.
local function startTimer(id, band, lane, reportedAt, deadline) -- rare
  local timer = timerOf({
    state = 'waiting', band = band, lane = lane, reportedAt = reportedAt, deadline = deadline, breached = '', time = '',
  })
  if timer ~= '' then
    redis.call('ZADD', keys.timers, timer, id)
  end
  return timer
end

-- Each list is the arguments of one command. `{ nil, nil }` has room for one order's, and so need not grow for it.
local function createPlainOrders(input)
  local reports, now = input.reports, queue.now
  local ids = idsIfPlain(reports)
  if not ids then
    return nil
  end
  local records, details, statuses = { nil, nil }, { nil, nil }, { nil, nil }
  local places, vehicles, routes, states = { nil, nil }, { nil, nil }, { nil, nil }, { nil }
  for index = 1, #ids do
    local report, id, first, second = reports[index], ids[index], 2 * index - 1, 2 * index
    local vehicle, vehicleKey, since = report.vehicle, report.vehicleKey or '', report.reportedAt or now
    local kindText = report.band .. FIELD .. (report.sites or '') .. FIELD .. (report.siteKeys or '') .. FIELD
      .. (report.skillKeys or '') .. FIELD .. (report.outOfService or '') .. FIELD
    local kind, reportedAt = kindOf(kindText), report.reportedAt or queue.nowText
    local band, sites = kind.band, kind.sites
    local lane, deadline = laneAt(band, now - since), report.deadline or defaultDeadline(band, since)
    local timer = (report.reportedAt or report.deadline) and startTimer(id, band, lane, since, deadline) or ''
    local event = writeEvent('enqueued', id, input.by, vehicle, sites, band, lane, 'waiting', '')
    local sequence = string.format('%015d', queue.sequence + index)
    local member = deadline .. ':' .. sequence .. ':' .. id
    records[first], records[second] = id, 'waiting\0' .. event .. '\0\0\0\0' .. timer .. END .. kindText .. END .. lane .. END
      .. reportedAt .. END .. deadline .. '\0\0\0' .. vehicle .. END .. vehicleKey .. END .. sequence .. END
      .. (report.deadline and '1' or '') .. END
    details[first], details[second] = id, inputText(index)
    statuses[first], statuses[second] = id, statusJson(vehicle, sites.json, 'waiting', band, kind.outOfService, 'null')
    places[first], places[second] = lane .. reportedAt, member
    vehicles[first], vehicles[second] = '0', keyOf(vehicle, vehicleKey) .. kind.vehiclePart .. id
    for scope = 1, #sites.scopes do
      local size = #routes
      routes[size + 1], routes[size + 2] = '0', 'w' .. sites.scopes[scope] .. kind.routePart .. reportedAt .. member
    end
    states[index], kind.waiting = 'waiting', kind.waiting + 1
  end
  queue.sequence = queue.sequence + #ids
  redis.call('HSET', keys.records, unpack(records))
  redis.call('HSET', keys.orders, unpack(details))
  redis.call('HSET', keys.status, unpack(statuses))
  redis.call('ZADD', keys.queue, unpack(places))
  redis.call('ZADD', keys.vehicles, unpack(vehicles))
  redis.call('ZADD', keys.routes, unpack(routes))
  countKinds('waiting')
  return states
end
